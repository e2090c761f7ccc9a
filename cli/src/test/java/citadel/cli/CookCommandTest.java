package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cli.logging.CapturedLog;
import citadel.fixtures.Pages;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import citadel.map.cmap.CmapReader;
import citadel.spatial.Baker;
import citadel.testing.Outcome;
import citadel.testing.TestLevels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CookCommandTest {
    @TempDir
    Path folder;

    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    Path obj;
    Path tmx;
    Path output;

    @BeforeEach
    void writeSources() throws IOException {
        obj = Files.writeString(folder.resolve("floor.obj"), TestLevels.FLOOR_OBJ);
        tmx = Files.writeString(folder.resolve("pond.tmx"), TestLevels.TWO_LAYERS_TMX);
        output = folder.resolve("out.map");
    }

    @Test
    void theHelpListsTheFormatsAndWhichTakeEachFlag() {
        assertThat(Commands.run("cook", "--help").succeeded().out().replaceAll("\\s+", ""))
                .contains("Tiled(tmx,tmj,", "MagicaVoxel(vox)", "OBJ,glTF")
                .doesNotContain("bundle", "null");
    }

    @Test
    void theNavmeshIsInsideUnlessDeclined() throws Exception {
        assertThat(Commands.run("cook", obj, "-o", output).succeeded().out())
                .isEqualToIgnoringNewLines("cooked OBJ: map=floor vertices=4 triangles=2");
        assertThat(read(output).navmeshes().get(0).fingerprint()).isEqualTo(Baker.fingerprint(read(output)));

        Path bare = folder.resolve("bare.map");
        Commands.run("cook", output, "-o", bare, "--no-bake").succeeded();
        assertThat(read(bare)).isEqualTo(read(output).withNavmeshes(List.of()));
    }

    @Test
    void theNextCookRemovesWhatAKilledOneLeft() throws IOException {
        Path leftover = Files.writeString(folder.resolve(".citadel-1f.tmp"), "CMAP");
        Path usersOwn = Files.writeString(folder.resolve("notes.tmp"), "keep");

        Commands.run("cook", obj, "-o", output, "--no-bake").succeeded();

        assertThat(leftover).doesNotExist();
        assertThat(usersOwn).exists();
    }

    @Test
    void aLayeredGridIsReportedByItsSizeAndItsFolderPointsToIt() throws IOException {
        Path map = Pages.write(folder.resolve("data/maps/Ford/map.json"), "{\"layout\": \"L\"}");
        Pages.write(folder.resolve("data/layouts/layouts.json"), """
                {"layouts": [{"id": "L", "width": 2, "height": 1, "blockdata_filepath": "map.bin"}]}
                """);
        Files.write(folder.resolve("map.bin"), new byte[4]);

        assertThat(Commands.run("cook", map, "-o", output).succeeded().out())
                .isEqualToIgnoringNewLines("cooked layered grid: map=Ford columns=2 rows=1");
        assertThat(Commands.run("cook", folder.resolve("data/maps/Ford"), "-o", output)
                        .err())
                .contains("name the map in it, " + map);
    }

    @Test
    void cookTmxPrintsTheRustLineAndWritesTheSameBytes() {
        Path other = folder.resolve("other.map");
        Commands.run("cook", tmx, "-o", other, "--layer", "Walls").succeeded();
        Outcome outcome = Commands.run("--yes", "cook-tmx", "--input", tmx, "--output", output, "--layer=Walls");

        assertThat(outcome.succeeded().out()).matches("cooked TMX: map=pond vertices=\\d+ triangles=12\\R");
        assertThat(output).hasSameBinaryContentAs(other);
    }

    @Test
    void theSettingsBesideTheInputApplyAndFlagsWin() throws Exception {
        Files.writeString(folder.resolve("floor.toml"), "up = 'y'\nunits_per_meter = 2\nagents.default.radius = 7");
        Commands.run("cook", obj, "-o", output, "--no-bake", "--up", "Z").succeeded();
        assertThat(read(output).frame()).isEqualTo(new Frame(UpAxis.Z, 2));
        assertThat(read(output).agent().radius()).isEqualTo(7);

        Commands.run("cook", obj, "-o", output, "--no-bake", "--units-per-meter", "100")
                .succeeded();
        assertThat(read(output).frame()).isEqualTo(new Frame(UpAxis.Y, 100));

        Files.writeString(folder.resolve("pond.toml"), "cook.layers = ['Water']");
        assertThat(Commands.run("cook", tmx, "-o", output).out()).contains("triangles=24");
        assertThat(Commands.run("cook", tmx, "-o", output, "--layer", "Walls").out())
                .contains("triangles=12");
    }

    @Test
    void patternsComeFromTheSettingsUnlessAFlagReplacesThem() throws Exception {
        Files.writeString(obj, TestLevels.FLOOR_OBJ + "\no Rock\nf 1 2 3\no Bush\nf 1 2 3 4\n");
        Files.writeString(folder.resolve("floor.toml"), "[cook]\nexclude = ['rock']");
        assertThat(Commands.run("cook", obj, "-o", output, "--no-bake").out()).contains("triangles=4");
        assertThat(Commands.run("cook", obj, "-o", output, "--no-bake", "--exclude=B*")
                        .out())
                .contains("triangles=3");
        assertThat(Commands.run("cook", obj, "-o", output, "--no-bake", "--include=????")
                        .out())
                .contains("triangles=2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--size=1",
                "--max-height=1",
                "--holes=a.png",
                "--hole-value=0",
                "--samples=2",
                "--byte-order=big",
                "--step=1"
            })
    void aHeightmapsFlagIsRefusedForAMesh(String flag) {
        assertThat(Commands.run("cook", obj, "-o", output, flag).failedWith(1))
                .contains("are for Heightmap files only");
    }

    @Test
    void aFailureLeavesTheOldOutputAndNothingElse() throws IOException {
        Files.writeString(output, "precious");

        assertThat(Commands.run("cook", tmx, "-o", output).failedWith(1)).contains(tmx + ": ", "Walls", "Water");
        assertThat(Commands.run("cook", folder.resolve("no/such.obj"), "-o", output)
                        .failedWith(1))
                .contains("such.obj: no such file");
        assertThat(Commands.run("cook", obj, "-o", output, "--up", "z").failedWith(1))
                .contains("--no-bake");
        assertThat(output).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("floor.obj", "pond.tmx", "out.map");
    }

    @Test
    void refusesAnOutputThatIsTheInputAFolderOrInNoFolder() throws IOException {
        Path link = Files.createSymbolicLink(output, obj);

        assertThat(Commands.run("cook", obj, "-o", link).failedWith(1)).contains("would overwrite the input");
        assertThat(Commands.run("cook", obj, "-o", folder.resolve("other.OBJ")).failedWith(1))
                .contains("the name of a source file");
        assertThat(Commands.run("cook", obj, "-o", folder).failedWith(1)).contains("is a folder");
        assertThat(Commands.run("cook", obj, "-o", folder.resolve("no/out.map")).failedWith(1))
                .contains("does not exist");
        assertThat(obj).hasContent(TestLevels.FLOOR_OBJ);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rink.map.ron", "map.json"})
    void refusesToOverwriteAFileOfAnEditorsProject(String name) throws IOException {
        Path source = Files.writeString(folder.resolve(name), "precious");

        assertThat(Commands.run("cook", obj, "-o", source).failedWith(1)).contains("the name of a source file");
        assertThat(source).hasContent("precious");
    }

    @Test
    void aNoteThatCollisionMayBeMissingIsAWarning() throws IOException {
        Files.writeString(obj, TestLevels.FLOOR_OBJ + "\nface 1 2 3\n");

        Commands.run("cook", obj, "-o", output).succeeded();

        assertThat(log.warnings()).singleElement().asString().contains("is not an OBJ statement");
        assertThat(log.text()).contains("INFO assumed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--up=x", "--units-per-meter=0", "--units-per-meter=NaN", "--units-per-meter=1,5", "--bake"})
    void aBadFlagIsAUsageError(String flag) {
        assertThat(Commands.run("cook", obj, "-o", output, flag).failedWith(2))
                .contains(flag.replaceFirst("=.*", ""), "citadel cook --help");
    }

    private static GameMap read(Path file) throws Exception {
        return CmapReader.read(Files.readAllBytes(file));
    }
}
