package citadel.cook.layered;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Links;
import citadel.cook.format.CookOptions;
import citadel.cook.format.GameFamily;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.LayeredOptions;
import citadel.cook.format.Selection;
import citadel.fixtures.Pages;
import citadel.map.GameMap;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Traits;
import citadel.map.Vec3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PorymapTest {
    private static final String GENERAL = "data/tilesets/primary/general/metatile_attributes.bin";
    private static final String RIVER = "data/tilesets/secondary/river_bank_2/metatile_attributes.bin";

    @TempDir
    Path root;

    @BeforeEach
    void aFordOfThreeCells() throws IOException {
        map("");
        layout("");
        cells(0x3000, 0x0001, 0x4200);
        binary(GENERAL, 2, 0, 0x1038, 0, 0, 0, 0);
        binary(RIVER, 2, 0x15);
    }

    @Test
    void aMapCopiedOutOfItsProjectIsToldToStayThere() throws Exception {
        text("games/mine/server/maps/map.json", "{\"layout\": \"LAYOUT_FORD\"}");
        assertThatThrownBy(() -> cook(root.resolve("games/mine/server/maps/map.json"), LayeredOptions.NONE))
                .hasMessageContainingAll("leave the map in its project", "source = \"PATH", "Name.toml");
    }

    @Test
    void theFieldsOfACellStayApart() throws Exception {
        Files.write(root.resolve("data/layouts/Ford/map.bin"), new byte[] {5, 0x34, 1, (byte) 0xF8, -1, 3, 9, 9});
        GameMap map = cook().map();
        Layers layers = layers(map);
        assertThat(map.name()).isEqualTo("Ford");
        assertThat(IntStream.range(0, 3).map(layers::block)).containsExactly(5, 1, 0x3FF);
        assertThat(IntStream.range(0, 3).map(layers::collision)).containsExactly(1, 2, 1);
        assertThat(IntStream.range(0, 3).map(layers::height)).containsExactly(3, 15, 0);
        assertThat(IntStream.range(0, 3).map(layers::behavior)).containsExactly(0, 0x38, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "RSE, 30, E",
        "RSE, 31, W",
        "FRLG, 32, N",
        "RSE, 33, S",
        "RSE, 34, E N",
        "RSE, 35, W N",
        "FRLG, 36, E S",
        "RSE, 37, W S",
        "RSE, C0, N S",
        "RSE, C1, E W",
        "RSE, BE, E W",
        "FRLG, BE, ''",
        "RSE, 38, ledge-EAST",
        "FRLG, 3B, ledge-SOUTH",
        "RSE, 3C, ''",
        "RSE, 41, forced-WEST",
        "RSE, 46, forced-NORTH slide",
        "RSE, 53, forced-SOUTH water open",
        "RSE, 13, water",
        "RSE, 14, water open",
        "FRLG, 14, ''",
        "RSE, 6F, water",
        "RSE, 1A, ''",
        "FRLG, 1A, water",
        "FRLG, 415, water open",
        "FRLG, 130, ''"
    })
    void behavioursMeanWhatTheirFamilySays(GameFamily family, String attribute, String meaning) throws Exception {
        cells(0, 0, 0);
        binary(GENERAL, family == GameFamily.RSE ? 2 : 4, Integer.parseInt(attribute, 16));
        int traits = layers(cook(new LayeredOptions(family, null, null)).map()).traits(0);
        List<String> words = new ArrayList<>();
        for (Heading heading : Heading.ALL) {
            words.add(Traits.hasWall(traits, heading) ? heading.name().substring(0, 1) : "");
            words.add(Traits.ledgeOf(traits) == heading ? "ledge-" + heading : "");
            words.add(Traits.forcedOf(traits) == heading ? "forced-" + heading : "");
        }
        words.add((traits & Traits.SLIDE) != 0 ? "slide" : "");
        words.add((traits & Traits.WATER) != 0 ? "water" : "");
        words.add((traits & Traits.OPEN_WATER) != 0 ? "open" : "");
        words.removeIf(String::isEmpty);
        assertThat(String.join(" ", words)).isEqualTo(meaning);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"border_width\": 2, | readme | x | 1",
                "\"layout_version\": \"frlg\", | porymap.project.cfg | base_game_version=pokeemerald | 0",
                "'' | porymap.project.cfg | base_game_version=pokefirered | 0",
                "'' | data/tilesets/primary/general/metatiles.bin | 0123456789abcdef0123456789abcdef | 0"
            })
    void theFamilyIsFound(String keys, String file, String content, int notes) throws Exception {
        layout(keys);
        text(file, content);
        cells(0, 1, 640);
        binary(GENERAL, 4, 0, 0x2000_0138);
        binary(RIVER, 4, 0x31);
        Cooked cooked = cook();
        assertThat(IntStream.range(0, 3).map(layers(cooked.map())::behavior)).containsExactly(0, 0x138, 0x31);
        assertThat(cooked.lines()).hasSize(notes);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "4 | 0 38 20000415 0 | 56", // A terrain, in bits that RSE never sets
                "2 | 0 38 0 0 0 0 | 56", // A behaviour, in bits that FRLG never sets
                "2 | 38 0 0 | 0", // No whole number of FRLG's entries
                "2 | 0 0 38 0 0 0 0 0 | 0" // One behaviour, on an even block by chance
            })
    void theAttributesTellTheFamily(int width, String entries, int behaviorOfBlock1) throws Exception {
        Files.delete(root.resolve(RIVER));
        cells(0, 1, 2);
        binary(
                GENERAL,
                width,
                Stream.of(entries.split(" ", -1))
                        .mapToInt(entry -> Integer.parseInt(entry, 16))
                        .toArray());
        assertThat(layers(cook().map()).behavior(1)).isEqualTo(behaviorOfBlock1);
    }

    @Test
    void aFamilyInDoubtIsAnErrorUntilTheBlocksOrAnotherLayoutSettleIt() throws Exception {
        layout("\"border_width\": 2,");
        assertThatThrownBy(this::cook).hasMessageContainingAll("fit only RSE", "--family");

        layout("");
        Files.delete(root.resolve(RIVER));
        binary(GENERAL, 4, 0x2000_0000, 0x2000_0038, 0x31);
        cells(0, 1, 4);
        assertThat(layers(cook().map()).behavior(2)).isEqualTo(0x31);
        cells(0, 1, 2);
        assertThatThrownBy(this::cook).hasMessageContainingAll("fit RSE too", "--family");

        Path layouts = root.resolve("data/layouts/layouts.json");
        Files.writeString(layouts, Files.readString(layouts).replace("{}", "{\"border_width\": 2}"));
        assertThat(layers(cook().map()).behavior(1)).isEqualTo(0x38);
    }

    @Test
    void aGameMayMoveItsFieldsAndItsSplit() throws Exception {
        text("porymap.project.cfg", """
                \uFEFFbase_game_version=pokeemerald
                block_metatile_id_mask=0x7FF
                block_collision_mask=0x800
                metatile_attributes_size=4
                """.replace("\n", "\r\n"));
        text("include/fieldmap.h", "#define NUM_METATILES_IN_PRIMARY 1024\n");
        cells(0x3400, 0x0800, 0);
        binary(GENERAL, 4, 7);
        binary(RIVER, 4, 9);
        Layers layers = layers(cook().map());
        assertThat(IntStream.range(0, 3).map(layers::collision)).containsExactly(0, 1, 0);
        assertThat(IntStream.range(0, 3).map(layers::behavior)).containsExactly(9, 7, 7);
    }

    @Test
    void aMissingTilesetIsAnErrorUntilItIsFoundOrWaived() throws Exception {
        Files.delete(root.resolve(RIVER));
        assertThatThrownBy(this::cook).hasMessageContainingAll("gTileset_RiverBank2", "--secondary-tileset");
        assertThat(layers(cook(new LayeredOptions(null, null, "none")).map()).behavior(2))
                .isZero();

        binary("art/metatile_attributes.bin", 2, 0x10);
        assertThat(layers(cook(new LayeredOptions(null, null, "../../../art")).map())
                        .behavior(2))
                .isEqualTo(0x10);

        text("src/data/tilesets/headers.h", """
                const struct Tileset gTileset_RiverBank2 =
                {
                    .isSecondary = TRUE,
                    .metatileAttributes = gAttributes_Art,
                };
                """);
        text(
                "src/data/tilesets/metatiles.h",
                "const u16 gAttributes_Art[] = INCBIN_U16(\"art/metatile_attributes.bin\");");
        assertThat(layers(cook().map()).behavior(2)).isEqualTo(0x10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data/tilesets/ | inc | gTileset_RiverBank2:: @ 82~ .byte TRUE~ .4byte gTiles~ .4byte gBlocks~ .4byte gArt~ .4byte NULL~gTileset_Next::~ .4byte gOther | gBlocks::~ .incbin "b.bin"~gArt:: @ 83~gSame::~ .incbin "art/a.bin"~gOther::~ .incbin "b.bin"
            data/tilesets/ | inc | gTileset_RiverBank2:~ .4byte gBlocks, Callback, gArt @ gOther | gBlocks:~ .incbin "b.bin"~gArt: .incbin "art/a.bin"~gOther: .incbin "b.bin"
            src/data/tilesets/ | h | const struct Tileset gTileset_RiverBank2 = {1, 1, gTiles, gBlocks, gArt, NULL}; | u16 gBlocks[] = INCBIN_U16("b.bin"); u16 gArt[] = INCBIN_U16( "art/a.bin" );
            src/data/tilesets/ | h | /* gTileset_RiverBank2 = {.metatileAttributes = gOther}; */ gTileset_RiverBank2 = {.metatileAttributes = gArt, .metatiles = gOther}; | // gArt[] = INCBIN_U16("b.bin");~gArt[] = INCBIN_U16("art/a.bin"); gOther[] = INCBIN_U16("b.bin");
            """)
    void aTilesetIsFoundThroughTheGamesSource(String folder, String extension, String headers, String metatiles)
            throws Exception {
        binary("art/a.bin", 2, 0x10);
        binary("b.bin", 2, 0x11);
        text(folder + "headers." + extension, headers.replace("~", "\r\n"));
        text(folder + "metatiles." + extension, metatiles.replace("~", "\r\n"));
        assertThat(layers(cook().map()).behavior(2)).isEqualTo(0x10);
    }

    @Test
    void theSettingsMayMoveTheProjectsFiles() throws Exception {
        Files.move(root.resolve("data/layouts/layouts.json"), root.resolve("all.json"));
        Files.move(root.resolve("data/tilesets"), root.resolve("art"));
        text("porymap.project.cfg", """
                path/json_layouts=all.json # moved
                path/data_primary_tilesets_folders=art/primary/
                path/data_secondary_tilesets_folders=art/secondary/
                """);
        assertThat(IntStream.range(0, 3).map(layers(cook().map())::behavior)).containsExactly(0, 0x38, 0x15);
    }

    @Test
    void theGamesHeadersGiveItsMasksWithNoSettings() throws Exception {
        text("include/fieldmap.h", "#define NUM_METATILES_IN_PRIMARY (0x400)\n");
        String masks = """
                #define MAPGRID_METATILE_ID_MASK 0x07FF // Bits 0-10
                #define MAPGRID_COLLISION_MASK   0x0800u
                #define METATILE_ATTR_BEHAVIOR_MASK 0x000F
                """;
        text("include/global.fieldmap.h", masks);
        cells(0x3400, 0x0801, 0);
        Cooked cooked = cook();
        assertThat(IntStream.range(0, 3).map(layers(cooked.map())::collision)).containsExactly(0, 1, 0);
        assertThat(IntStream.range(0, 3).map(layers(cooked.map())::behavior)).containsExactly(5, 8, 0);
        assertThat(cooked.warnings()).isEmpty();

        text("include/global.fieldmap.h", masks.replace("0x0800u", "(1 << 11)"));
        assertThat(cook().warnings()).singleElement().asString().contains("MAPGRID_COLLISION_MASK", "1<<11");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#define MB_JUMP_EAST 0x38'                           | 0
            '#define MB_JUMP_EAST 0x39'                           | 1
            enum {A = 0x36, /* a, b */ B, MB_JUMP_EAST, C = 9};   | 0
            enum {A = 0x36, B, NEW, MB_JUMP_EAST};                | 1
            enum {A, MB_JUMP_EAST = 56};                          | 0
            enum {A, MB_JUMP_EAST};                               | 1
            """)
    void renumberedBehavioursGetAWarning(String header, int warnings) throws Exception {
        text("include/constants/metatile_behaviors.h", header);
        assertThat(cook().warnings()).hasSize(warnings);
    }

    /** Rows are parted by slashes. A cell is blocked (#), water (~) or land. Each connection leads to the same map. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .../###/###       | ''        | right 0        | 2,0
            .#.#./###../..... | ''        | up 0           | 4,0
            .~~~#             | ''        | down 0         | 0,0
            ./././././.       | ''        | left -4, left 1 | 0,0 0,3
            .....             | #.#/###   | down 3         | 4,0
            .....             | ###/##.   | up -2          | 0,0
            ././.             | #./##/.#  | left 0, right 0 | 0,0 0,2
            ~../.#./..~       | ###/.../... | dive 0       | 2,2
            ###               | ''        | up 0           | 1,0
            """)
    void aConnectionIsMarkedWhereItCanBeCrossed(String own, String other, String connections, String cells)
            throws Exception {
        text("data/layouts/layouts.json", "{\"layouts\": [" + drawn("FORD", own) + "," + drawn("MILL", other) + "]}");
        binary(GENERAL, 2, 0, 0x15, 0);
        if (!other.isEmpty()) {
            text("data/maps/OldMill/map.json", "{\"layout\": \"LAYOUT_MILL\"}");
        }
        map("\"connections\": ["
                + connections.replaceAll(
                        "(\\w+) (-?\\d)", "{\"map\": \"MAP_OLD_MILL\", \"direction\": \"$1\", \"offset\": $2}")
                + "],");
        Cooked cooked = cook();
        assertThat(cooked.map().markers())
                .extracting(marker -> (int) (marker.position().x() / 16) + ","
                        + (int) (marker.position().z() / 16))
                .containsExactly(cells.split(" ", -1));
        assertThat(cooked.lines().stream().anyMatch(note -> note.contains("no open cell")))
                .isEqualTo(own.equals("###"));
    }

    @ParameterizedTest
    @CsvSource({"0", "null", "[]"})
    void porymapHasThreeWaysToWriteNoConnections(String none) throws Exception {
        map("\"connections\": " + none + ",");
        assertThat(cook().map().markers()).isEmpty();
    }

    @Test
    void aBrokenNeighborDoesNotStopTheMap() throws Exception {
        map("\"connections\": [{\"map\": \"MAP_MILL\", \"direction\": \"up\", \"offset\": 0}],");
        text("data/maps/Mill/map.json", "{");
        assertThat(cook().lines()).anyMatch(note -> note.contains("MAP_MILL") && note.contains("cut short"));
    }

    @Test
    void everyFileThatIsConsultedIsReported() throws Exception {
        map("\"connections\": [{\"map\": \"MAP_MILL\", \"direction\": \"up\", \"offset\": 0}],");
        text("data/maps/Mill/map.json", "{\"layout\": \"LAYOUT_FORD\"}");
        assertThat(Links.of(root, this::cook))
                .contains(
                        GENERAL,
                        RIVER,
                        "data/tilesets/primary/general/metatiles.bin",
                        "data/tilesets/secondary",
                        "data/tilesets/headers.inc",
                        "data/layouts/layouts.json",
                        "data/layouts/Ford/map.bin",
                        "data/maps/Mill/map.json",
                        "include/fieldmap.h",
                        "porymap.project.cfg");
    }

    private String drawn(String name, String picture) throws IOException {
        String[] rows = picture.split("/", -1);
        int[] cells = String.join("", rows)
                .chars()
                .map(cell -> cell == '#' ? 0x0400 : cell == '~' ? 0x1001 : 0x3000)
                .toArray();
        binary(name + ".bin", 2, cells);
        return """
                {"id": "LAYOUT_%s", "width": %d, "height": %d, "primary_tileset": "gTileset_General",
                 "blockdata_filepath": "%1$s.bin"}""".formatted(name, rows[0].length(), rows.length);
    }

    @Test
    void behavioursThatAreLostAreReported() throws Exception {
        cells(0, 77, 0);
        assertThat(cook().lines()).anyMatch(note -> note.contains("block 77 at 1, 0"));
        Files.move(root.resolve("data/tilesets"), root.resolve("elsewhere"));
        assertThat(cook().lines()).singleElement().asString().contains("no data/tilesets", "no ledges");
    }

    @Test
    void eventsAreSharedQuotedClonedAndOffTheGrid() throws Exception {
        map("\"shared_events_map\": \"Mill\", \"connections\": null,");
        text("data/maps/Mill/map.json", """
                {"object_events": [{"x": "1", "y": 0, "elevation": "ELEVATION_DEFAULT", "flag": "0x10"},
                                   {"type": "clone", "x": -4, "y": 9, "target_map": "MAP_MILL"}],
                 "coord_events": [{"type": "weather", "x": 0, "y": 0, "elevation": "4"}],
                 "bg_events": [{"type": "hidden_item", "x": 2, "y": 0, "elevation": 0, "underfoot": true}],
                 "connections": [{"map": "MAP_SEA", "offset": 0, "direction": "up"}]}
                """);
        GameMap map = cook().map();
        assertThat(map.markers())
                .extracting(Marker::name, Marker::type, Marker::position, Marker::properties)
                .containsExactly(
                        tuple("object_1", "object", new Vec3(24, 3, 8), Map.of("flag", 16.0)),
                        tuple(
                                "object_2",
                                "clone",
                                new Vec3(-56, 0, 152),
                                Map.of("type", "clone", "target_map", "MAP_MILL")),
                        tuple("trigger_0", "trigger", new Vec3(8, 4, 8), Map.of("type", "weather")),
                        tuple(
                                "interactable_0",
                                "interactable",
                                new Vec3(40, 0, 8),
                                Map.of("type", "hidden_item", "underfoot", true)));
        assertThat(layers(map).entities()).hasSize(4).contains(new Layers.Entity(-4, 9, 0, 1));
    }

    @Test
    void theManualsExample() throws Exception {
        text("data/maps/Ford/map.json", Pages.examples("porymap", "json").get(0));
        GameMap map = cook().map();
        assertThat(map.markers())
                .extracting(Marker::name, Marker::position, Marker::properties)
                .containsExactly(
                        tuple("warp_0", new Vec3(40, 4, 8), Map.of("dest_map", "MAP_MILL", "dest_warp_id", 1.0)),
                        tuple(
                                "MAP_MEADOW",
                                new Vec3(24, 0, 8),
                                Map.of("map", "MAP_MEADOW", "direction", "up", "offset", -2.0)));
        assertThat(layers(map).entities()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "data/layouts/Ford/map.bin | 1234 | has 4 bytes, but 3 by 1 cells take 6",
                "data/layouts/layouts.json | {\"layouts\": []} | layout is the text \"LAYOUT_FORD\", but must be the id of a layout",
                "data/layouts/layouts.json | {\"layouts\" [] | data/layouts/layouts.json: line 1, column 12",
                "data/maps/Ford/map.json | {\"id\" 1} | line 1, column 7",
                "data/maps/Ford/map.json | {\"layouts\": []} | this JSON is not a level of",
                "data/maps/Ford/map.json | {\"layout\": \"LAYOUT_FORD\", \"shared_events_map\": \"Ford\"} | circle",
                "data/maps/Ford/map.json | {\"layout\": \"LAYOUT_FORD\", \"bg_events\": [{\"elevation\": 16}]} | bg_events[0].elevation is 16",
                "data/tilesets/primary/general/metatile_attributes.bin | 123 | fit neither family; add --family",
                "porymap.project.cfg | block_elevation_mask=0xFF00 | block_elevation_mask is \"0xFF00\""
            })
    void anErrorGivesItsPlace(String file, String content, String message) throws Exception {
        text(file, content);
        assertThatThrownBy(this::cook).isInstanceOf(MapException.class).hasMessageContaining(message);
    }

    static Layers layers(GameMap map) {
        return Objects.requireNonNull(Objects.requireNonNull(map.grid()).layers());
    }

    static Cooked cook(Path file, LayeredOptions options) throws MapException {
        return Cooker.cook(
                file,
                new CookOptions(
                        null, null, List.of(), Selection.ALL, HeightmapOptions.NONE, options, List.of(), List.of()));
    }

    private Cooked cook() throws MapException {
        return cook(LayeredOptions.NONE);
    }

    private Cooked cook(LayeredOptions options) throws MapException {
        return cook(root.resolve("data/maps/Ford/map.json"), options);
    }

    private void map(String keys) throws IOException {
        text("data/maps/Ford/map.json", "{" + keys + "\"layout\": \"LAYOUT_FORD\"}");
    }

    private void layout(String keys) throws IOException {
        text("data/layouts/layouts.json", """
                {"layouts": [{}, {%s "id": "LAYOUT_FORD", "width": "3", "height": 1,
                  "primary_tileset": "gTileset_General", "secondary_tileset": "gTileset_RiverBank2",
                  "blockdata_filepath": "data/layouts/Ford/map.bin"}]}
                """.formatted(keys));
    }

    private void cells(int... values) throws IOException {
        binary("data/layouts/Ford/map.bin", 2, values);
    }

    private void binary(String path, int width, int... values) throws IOException {
        byte[] bytes = new byte[width * values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (values[i / width] >> (8 * (i % width)));
        }
        Files.write(text(path, ""), bytes);
    }

    private Path text(String path, String content) throws IOException {
        return Pages.write(root.resolve(path), content);
    }
}
