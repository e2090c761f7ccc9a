package citadel.cli;

import static citadel.cli.InspectCommandTest.ROOMS;
import static citadel.cli.InspectCommandTest.TOWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import citadel.fixtures.Blockout;
import citadel.fixtures.Corpus;
import citadel.fixtures.FlatLevel;
import citadel.fixtures.Integration;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.testing.Outcome;
import citadel.testing.Picture;
import citadel.testing.TestLevels;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PreviewCommandTest {
    @TempDir
    Path folder;

    @Test
    void eachTileOfA2dMapIsPaintedWhereTiledShowsIt() throws Exception {
        List<String> rows = List.of("#######", "#...#.#", "#.###.#", "#.#####", "#######");
        Path file = write(FlatLevel.of(rows));
        Picture picture = draw(file);
        Commands.run("preview", file, "-o", folder.resolve("plan.PNG")).succeeded();
        BufferedImage image = ImageIO.read(folder.resolve("plan.PNG").toFile());

        for (int row = 0; row < 5; row++) {
            for (int column = 0; column < 7; column++) {
                boolean wall = rows.get(row).charAt(column) == '#';
                Point2D pixel = picture.pixel(7, column + 0.45, row + 0.4);
                assertThat(picture.shape(wall ? "solid" : column == 5 ? "island-2" : "island-1")
                                .contains(pixel))
                        .isTrue();
                assertThat(image.getRGB((int) pixel.getX(), (int) pixel.getY()) & 0xFFFFFF)
                        .isEqualTo(wall ? 0x66727F : column == 5 ? 0xFBD988 : 0xA5D8F3);
            }
        }
        assertThat(picture.texts()).contains("0.5 m = 50 units");
        assertThat(picture.shape("scale").getBounds2D().getWidth())
                .isCloseTo(picture.pixel(224, 50, 0).distance(picture.pixel(224, 0, 0)), within(0.5));
    }

    @Test
    void aHeightChoosesTheStorey() throws Exception {
        // The tower's middle wall has its doorway at x = 8 downstairs and at x = 16 upstairs.
        for (String height : List.of("", "0", "1.5", "3", "4.2")) {
            Picture picture = height.isEmpty() ? draw(TOWER) : draw(TOWER, "--height", height);
            boolean upstairs = height.equals("3") || height.equals("4.2");
            assertThat(picture.shape("island-1").contains(picture.pixel(24, 8, 12)))
                    .as(height)
                    .isEqualTo(!upstairs);
            assertThat(picture.shape("island-1").contains(picture.pixel(24, 16, 12)))
                    .as(height)
                    .isEqualTo(upstairs);
        }
    }

    @Test
    void theDefaultLooksUnderRoofsAndFollowsTheGroundUphill() throws Exception {
        Picture picture = draw(write(new Blockout()
                .ramp(0, 0, 30, 20, 0, 6)
                .floor(30, 0, 50, 20, 6)
                .box(35, 5, 45, 15, 9, 9.3)
                .box(39, 9, 39.4, 11, 6, 9)
                .map("hill")));

        assertThat(picture.shape("island-1").contains(picture.pixel(50, 2, 10))).isTrue();
        assertThat(picture.shape("island-1").contains(picture.pixel(50, 43, 10)))
                .isTrue();
        assertThat(picture.shape("island-2").getCurrentPoint()).isNull();
        assertThat(picture.shape("wall").getBounds2D().getX())
                .isCloseTo(picture.pixel(50, 39, 0).getX(), within(1.0));
    }

    @Test
    void groundThatIsTooSteepIsNotDrawnAsAHole() throws Exception {
        Picture picture = draw(write(new Blockout()
                .floor(0, 0, 10, 10, 0)
                .ramp(10, 0, 20, 10, 0, -15)
                .map("cliff")));

        assertThat(picture.shape("unwalkable").contains(picture.pixel(20, 15, 3)))
                .isTrue();
        assertThat(picture.shape("unwalkable").contains(picture.pixel(20, 5, 3)))
                .isFalse();
    }

    @Test
    void aLevelWithNoNavmeshIsStillDrawn() throws Exception {
        Picture picture = draw(TOWER, "--units-per-meter", "100", "--path", "3,0,3", "4,0,4");

        assertThat(picture.shape("unwalkable").contains(picture.pixel(24, 1, 22)))
                .isTrue();
        assertThat(picture.shape("wall").getBounds2D().getMaxX())
                .isCloseTo(picture.pixel(24, 18, 0).getX(), within(1.0));
        assertThat(String.join(" ", picture.texts())).contains("Path: none, as the level has no navmesh");
    }

    @Test
    void onAZUpMapYRunsUpThePage() throws Exception {
        TriangleMesh mesh =
                new Blockout().floor(0, 0, 20, 10, 0).box(2, 7, 3, 9, 0, 3).mesh();
        float[] swapped = mesh.coordinates().clone();
        for (int i = 0; i < swapped.length; i += 3) {
            swapped[i + 1] = mesh.coordinates()[i + 2];
            swapped[i + 2] = mesh.coordinates()[i + 1];
        }
        Picture picture = draw(
                write(GameMap.of("z", TriangleMesh.of(swapped, mesh.indices())).withFrame(new Frame(UpAxis.Z, 1))));

        assertThat(picture.shape("wall").getBounds2D().contains(picture.pixel(20, 2.5, 2)))
                .isTrue();
        assertThat(picture.shape("island-1").contains(picture.pixel(20, 2.5, 8)))
                .isTrue();
    }

    @Test
    void aPathRunsBetweenNegativePointsAndMarkers() throws Exception {
        Path file = write(new Blockout()
                .floor(-10, -10, 10, 10, 0)
                .floor(15, -10, 20, 10, 0)
                .map("yard")
                .withMarkers(List.of(Marker.point("Old well", "", new Vec3(3, 0, 4)))));

        Picture picture = draw(file, "--path", "-3,0,-4", "old well");
        assertThat(picture.texts()).contains("10 m", "A: (-3, 0, -4)", "B: Old well", "Old well");
        assertThat(picture.shape("path").getCurrentPoint().distance(picture.pixel(30, 13, 14)))
                .isLessThan(1);
        assertThat(run(file, "--path", "0,0,0", "17,0,0").succeeded().out()).contains("unreachable");
        assertThat(run(file, "--path", "-.5,0,0", "-1e3,0,0").succeeded().out()).contains("goal is off the navmesh");
        assertThat(run(file, "--path", "1,2", "0,0,0").failedWith(1)).contains("'1,2' is neither", "Old well");
    }

    @Test
    void aHeightmapTakesCooksFlagsBesideTheStoreysHeight() throws Exception {
        Path file = folder.resolve("plain.png");
        ImageIO.write(new BufferedImage(9, 9, BufferedImage.TYPE_BYTE_GRAY), "png", file.toFile());

        assertThat(draw(file, "--size=16", "--max-height=5", "--height=0", "--path", "1,0,1", "4,0,5")
                        .texts())
                .contains("5 m")
                .anyMatch(text -> text.startsWith("storey at y = 0"));
    }

    @Test
    void namesStayText() throws Exception {
        String name = "</text><script>&\"é\u0001";
        Picture picture = draw(write(ROOMS.withMarkers(List.of(Marker.point(name, "", new Vec3(150, 0, 80))))));

        assertThat(picture.elements("script")).isEmpty();
        assertThat(picture.texts()).contains("</text><script>&\"é\\u0001");
    }

    @Test
    void aFailureLeavesTheOutputAsItWas() throws Exception {
        Path output = Files.writeString(folder.resolve("plan.svg"), "earlier");
        run(TOWER, "--path", "nobody", "0,0,0").failedWith(1);
        run(TOWER, "--height", "NaN").failedWith(2);
        assertThat(output).hasContent("earlier");
        assertThat(Commands.run("preview", TOWER, "-o", folder.resolve("plan.jpg"))
                        .failedWith(2))
                .contains(".png or .svg");
    }

    @Test
    void anEarlierPreviewIsReplacedButNotALevelsOwnImage() throws Exception {
        Path file = write(ROOMS);
        Path original = Corpus.projectRoot().resolve("maps/courtyard.png");
        Path tileset = Files.copy(original, folder.resolve("level.png"));
        assertThat(Commands.run("preview", file, "-o", tileset).failedWith(1)).contains("not an earlier preview");
        assertThat(tileset).hasSameBinaryContentAs(original);

        Commands.run("preview", file, "-o", folder.resolve("plan.png")).succeeded();
        Commands.run("preview", file, "-o", folder.resolve("plan.png")).succeeded();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    @Integration
    void withNoFontsAPngPointsToSvgWhichWorks() throws Exception {
        Path file = write(ROOMS);
        assertThat(runWithoutFonts(file, "plan.png").failedWith(1)).contains("needs fonts", ".svg");
        runWithoutFonts(file, "plan.svg").succeeded();
        assertThat(Picture.read(folder.resolve("plan.svg")).texts()).contains("flat");
    }

    private Outcome runWithoutFonts(Path file, String output) throws Exception {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "preview",
                file.toString(),
                "--output=" + folder.resolve(output));
        Path settings = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
        java.environment().put("FONTCONFIG_FILE", settings.toString());
        return Outcome.ofProcess(java);
    }

    @Test
    void theManualShowsWhatTheCommandsGive() throws Exception {
        Path docs = Corpus.projectRoot().resolve("docs/operate");
        Path picture = folder.resolve("tower.svg");
        List<MatchResult> examples = Pattern.compile("```console\n\\$ \\./citadel (.*)\n([^`]*)```")
                .matcher(Files.readString(docs.resolve("inspect.md")))
                .results()
                .toList();

        assertThat(examples).hasSize(2);
        for (MatchResult example : examples) {
            Object[] arguments = Stream.of(example.group(1).split(" "))
                    .map(word -> word.equals("maps/tower.obj") ? TOWER : word.equals("tower.svg") ? picture : word)
                    .toArray();
            assertThat(Commands.run(arguments).succeeded().out().replace(picture.toString(), "tower.svg"))
                    .isEqualToNormalizingNewlines(example.group(2));
        }
        assertThat(Picture.read(picture).texts())
                .isEqualTo(Picture.read(docs.resolve("tower.svg")).texts());
    }

    private Path write(GameMap map) throws Exception {
        return TestLevels.write(folder.resolve("level.map"), map);
    }

    private Outcome run(Path file, String... flags) {
        return Commands.run(
                Stream.concat(Stream.of("preview", file, "-o", folder.resolve("plan.svg")), Stream.of(flags))
                        .toArray());
    }

    private Picture draw(Path file, String... flags) throws Exception {
        run(file, flags).succeeded();
        return Picture.read(folder.resolve("plan.svg"));
    }
}
