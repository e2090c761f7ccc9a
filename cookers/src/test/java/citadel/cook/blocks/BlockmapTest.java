package citadel.cook.blocks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.io.LimitedCount;
import citadel.cook.solid.Closed;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text of a {@code .blockmap}. */
class BlockmapTest {
    private static final String PLAIN = """
            # = block Stone
            / = ramp east Wood
            S = spawn
            storey 0
            |##//
            |....
            |..#S
            """;

    @TempDir
    Path folder;

    @Test
    void aPictureHasNorthAtTheTopAndEqualsItsFills() throws Exception {
        GameMap drawn =
                cook("cell 2 1\n# = block A\nstorey 3 to 4 at -1,5\n|##.\n|..#").map();
        assertThat(drawn.frame()).isEqualTo(Frame.Y_UP_METERS);
        assertThat(drawn.collision().bounds()).isEqualTo(new Bounds(new Vec3(-2, 3, 10), new Vec3(4, 5, 14)));
        assertThat(Closed.winding(drawn.collision(), new Vec3(-1, 4, 11))).isCloseTo(1, within(1e-6));
        assertThat(Closed.winding(drawn.collision(), new Vec3(-1, 4, 13))).isCloseTo(0, within(1e-6));
        assertThat(cook("cell 2 1\n# = block A\nfill # -1,3,5 to 0,4,5\nfill # 1 4 6 to 1, 3, 6")
                        .map())
                .isEqualTo(drawn);
    }

    @Test
    void theWayThatAFileIsTypedOrSavedChangesNothing() throws Exception {
        GameMap plain = cook(PLAIN).map();
        for (String text : List.of(
                "\uFEFF" + PLAIN.replace("\n", "\r\n"),
                PLAIN.replace("\n", "\r").strip(),
                PLAIN.replace("\n", " \t\n\n\t  "),
                PLAIN.replace("|....", "|").replace("..", "  "),
                PLAIN.replace(' ', '\u00A0'),
                PLAIN.replace(" = ", "=").replace("storey", "STORY").replace("ramp east", "Ramp\tEast"),
                PLAIN.replace("|....", "|.| // a path\n// # is a wall").replace("Wood", "\"Wood\"// oak"),
                PLAIN.replace("#", "█").replace("/", "🌲"),
                PLAIN.replace("# =", "é =").replace("#", "e\u0301"),
                PLAIN.replace("# =", "⛰ =").replace("#", "⛰\uFE0F"),
                PLAIN.replace('#', '=').replace('/', '"'))) {
            assertThat(cook(text).map()).as(text).isEqualTo(plain);
        }
    }

    @Test
    void decorationsAndVariantsAddNoCollision() throws Exception {
        GameMap plain = cook(PLAIN).map();
        String dressed = "variant mossy\n* = decoration fern\n" + PLAIN.replace("Stone", "Stone variant=mossy");
        assertThat(cook(dressed.replace("....", "****")).map()).isEqualTo(plain);
    }

    @Test
    void skinsAreSurfacesAndOnlyMarkedTopsAndUndersidesAreUnwalkable() throws Exception {
        GameMap map = cook("""
                variant hot not-walkable
                a = block "Old iron" variant=hot
                b = block Sand
                c = block Snow
                fill a 0,0,0
                fill b 1,0,0
                map over
                fill c 0,0,0 to 1,0,0
                """).map();
        assertThat(map.rules().unwalkable())
                .containsExactly("Old iron:underside", "Old iron:unwalkable", "Snow:underside");
        List<Vec3[]> triangles = Closed.triangles(map.collision());
        for (int i = 0; i < triangles.size(); i++) {
            Vec3 sum =
                    triangles.get(i)[0].plus(triangles.get(i)[1]).plus(triangles.get(i)[2]);
            boolean west = sum.x() < 3;
            String suffix = sum.y() == 0 ? ":underside" : sum.y() == 3 && west ? ":unwalkable" : "";
            assertThat(map.surfaces().nameOf(i)).isEqualTo((west ? "Old iron" : "Snow") + suffix);
        }
    }

    @Test
    void laddersAndWaterFillTheirCells() throws Exception {
        List<Marker> markers = cook("""
                # = block Stone
                H = marker ladder
                ~ = marker Water
                X = marker exit
                storey 1
                |#H~X
                """).map().markers();

        assertThat(markers).extracting(Marker::size).containsExactly(new Vec3(1, 1, 1), new Vec3(1, 1, 1), Vec3.ZERO);
        assertThat(markers)
                .extracting(Marker::position)
                .containsExactly(new Vec3(1.5, 1.5, 0.5), new Vec3(2.5, 1.5, 0.5), new Vec3(3.5, 1, 0.5));
    }

    @Test
    void markersHaveTheirTypesPlacesTurnsAndProperties() throws Exception {
        List<Marker> markers = cook("""
                cell 2
                / = ramp east A
                L = switch west name=lever target="north gate" delay=2.5 once=true code="7"
                S = spawn east
                N = nav-node south
                P = pickup
                X = marker exit
                fill / 0,0,0
                map things
                fill L 5,1,5
                fill N 9,9,9
                clear 9,9,9
                storey 0
                |PSNNX
                """).map().markers();
        assertThat(markers)
                .extracting(Marker::type)
                .containsExactly("switch", "pickup", "spawn", "nav_node", "nav_node", "exit");
        Marker lever = markers.get(0);
        assertThat(lever.name()).isEqualTo("lever");
        assertThat(lever.position()).isEqualTo(new Vec3(11, 2, 11));
        assertThat(lever.properties())
                .isEqualTo(
                        Map.of("target", "north gate", "delay", 2.5, "once", true, "code", "7", "block_map", "things"));
        assertThat(markers.get(1).position()).as("half way up the ramp").isEqualTo(new Vec3(1, 1, 1));
        assertThat(markers.get(2).isSpawn()).isTrue();
        double[][] faced = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
        for (int i = 0; i < faced.length; i++) {
            Marker.Rotation turn = markers.get(i).rotation();
            Vector3d ahead = new Quaterniond(turn.x(), turn.y(), turn.z(), turn.w()).transform(new Vector3d(0, 0, -1));
            assertThat(ahead.distance(faced[i][0], 0, faced[i][1])).isLessThan(1e-6);
        }
    }

    @Test
    void aSecondObjectInACellGivesBothLinesUnlessItIsInAnotherBlockMap() throws Exception {
        assertThatThrownBy(() -> cook(PLAIN + "map other\nfill # 3,0,2\nmap main\nstorey 0 at 1,2\n  |..SS"))
                .hasMessageStartingWith(
                        "line 12, column 6: \"S\" is a second object in cell 3,0,2 of block map \"main\","
                                + " which has \"S\" from line 7, column 5;");
        assertThat(cook(PLAIN + "map other\nfill S 3,0,2").map().markers()).hasSize(2);
        assertThat(cook(PLAIN + "clear 3,0,2\nfill # 3,0,2").map().markers()).isEmpty();
        assertThat(cook(PLAIN + "map other\nclear 0,0,0 to 9,9,9").map())
                .isEqualTo(cook(PLAIN).map());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            `storey 0;|#?`                          ! line 3, column 3: "?" is not in the palette
            `storey 0;|#\t#`                        ! line 3, column 3: a tab has no fixed width
            `storey 0;|#\u200B#`                    ! (U+200B) is not in the palette
            `storey 0;|## // wall`                  ! line 3, column 5: "/" is not in the palette; define it, or close
            `storey 0;|##|##|`                      ! line 3, column 5: did not expect "##|"
            `storey 0;.##.`                         ! line 3, column 1: ".##." is not a statement; start a picture's row
            `storey 0 at 9999,0;|###`               ! line 3, column 4: the picture goes past the limit
            `|##`                                   ! line 2, column 1: this row belongs to no picture
            `# a comment`                           ! and a comment with //
            `ab = block A`                          ! one character at a time
            `# = block B`                           ! line 2, column 1: "#" is already defined on line 1
            `. = block B`                           ! is always an empty cell
            `a = cube B`                            ! line 2, column 5: "cube" is not a kind of object
            `a = ramp Wood`                         ! line 2, column 10: expected north, east, south or west
            `a = block`                             ! line 2, column 10: expected a skin
            `a = block Old oak`                     ! line 2, column 15: only variant=NAME may follow
            `a = block "Old oak`                    ! line 2, column 11: the quotation mark is not closed
            `a = block A:underside`                 ! cannot be empty or hold ":"
            `a = block A variant=hot`               ! line 2, column 21: there is no variant "hot"
            `variant hot unwalkable`                ! line 2, column 13: only not-walkable may follow
            `variant a;variant a`                   ! line 3, column 9: variant "a" is already defined on line 2
            `a = pickup key`                        ! line 2, column 12: "key" has no value
            `a = pickup n=1 n=2`                    ! line 2, column 16: "n" is given twice
            `cell 0,5`                              ! line 2, column 6: expected a length in metres, from 0.1 to 8
            `cell 1;cell 2`                         ! line 3, column 1: line 2 has already given
            `fill # 0,0`                            ! line 2, column 11: expected z here
            `fill # 0,0,10001`                      ! line 2, column 12: expected z, a whole number from -10000 to 10000
            `fill # 0 0 0 1 1 1`                    ! line 2, column 14: write one cell or two corners
            `fill . 0,0,0`                          ! use clear to empty cells
            `* = decoration a;fill * 0,0,0;fill # 0,0,0` ! line 4, column 6: "#" is a second object
            `S = spawn;fill S 0,0,0`                ! nothing is solid
            `S = spawn;fill S 0,0,0 to 999,0,999`   ! line 3, column 6: there are more than the limit of 100000 markers
            `r = ramp east A;fill r 0,0,0 to 9999,9999,9` ! more than the limit of 5000000 faces
            """)
    void errorsGiveThePlaceAndTheCause(String lines, String message) {
        assertThatThrownBy(() -> cook("# = block A\n" + lines.replace(';', '\n')))
                .isInstanceOf(MapException.class)
                .hasMessageContaining(message);
    }

    @Test
    void namesPropertiesAndBlockMapsHaveLimits() throws Exception {
        StringBuilder properties = new StringBuilder(PLAIN + "P = pickup");
        IntStream.range(0, 16).forEach(i -> properties.append(" key" + i + "=" + "x".repeat(100)));
        assertThat(cook(properties + "\nfill P 0,1,0").map().markers().get(1).properties())
                .hasSize(17);
        assertThatThrownBy(() -> cook(properties + "x")).hasMessageContaining("limit of 100 characters");
        assertThatThrownBy(() -> cook(properties + " more=1")).hasMessageContaining("limit of 16 properties");

        StringBuilder maps = new StringBuilder("# = block A\n");
        IntStream.range(0, 1000).forEach(i -> maps.append("map m" + i + "\nfill # 0,0,0\n"));
        assertThat(cook(maps.toString()).map().collision().triangleCount()).isEqualTo(12);
        assertThatThrownBy(() -> cook(maps + "map more")).hasMessageContaining("limit of 1000 block maps");
    }

    @Test
    void otherEncodingsAreNamedUnlessOnlyACommentShowsThem() throws Exception {
        Path file = folder.resolve("a.blockmap");
        for (byte[] bytes :
                List.of(PLAIN.getBytes(UTF_16), PLAIN.replace("Wood", "Chêne").getBytes(ISO_8859_1))) {
            Files.write(file, bytes);
            assertThatThrownBy(() -> Cooker.cook(file, CookOptions.NONE))
                    .hasMessageContaining("save the file as UTF-8");
        }
        Files.write(file, (PLAIN + "// château").getBytes(ISO_8859_1));
        assertThat(Cooker.cook(file, CookOptions.NONE)).isEqualTo(cook(PLAIN));
    }

    @Test
    void cuttingSpaceIntoMorePartsCountsTowardsTheLimitOnWork() throws Exception {
        LimitedCount effort = BlockWorld.newWorkLimit();
        effort.spend(100_000_000 - 1000);
        CellVolume volume = new CellVolume(effort);
        volume.change(new CellBox(0, 0, 0, 9999, 9999, 9999), (value, x, y, z) -> 1);
        assertThatThrownBy(() -> {
                    for (int i = 0; i < 10; i++) {
                        volume.change(new CellBox(i, i, i, i + 1, i + 1, i + 1), (value, x, y, z) -> 0);
                    }
                })
                .hasMessageContaining("limit of 100000000 steps");
    }

    @Test
    void steepCellsGetANoteAndTheUpAxisIsFixed() throws Exception {
        assertThat(cook(PLAIN).lines()).isEmpty();
        assertThat(cook("cell 1 2\n" + PLAIN).lines())
                .singleElement()
                .asString()
                .contains("rise at 63.43 degrees");
        Path file = folder.resolve("a.blockmap");
        assertThatThrownBy(() -> Cooker.cook(file, new CookOptions(UpAxis.Z, null, List.of())))
                .hasMessageContaining("always Y up");
        assertThatThrownBy(() -> Cooker.cook(file, new CookOptions(null, null, List.of("main"))))
                .hasMessageContaining("--layer");
    }

    private Cooked cook(String text) throws Exception {
        return Cooker.cook(Files.writeString(folder.resolve("a.blockmap"), text), CookOptions.NONE);
    }
}
