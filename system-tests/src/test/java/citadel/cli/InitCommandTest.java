package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.server.config.Settings;
import citadel.system.TestServer;
import citadel.testing.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @TempDir
    Path folder;

    private static List<String> filesIn(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString())
                    .toList();
        }
    }

    @Test
    void writesTheSampleGameWhichAServerThenRuns() throws Exception {
        Path game = folder.resolve("new/game");

        String out = CommandRunner.run("init", game).succeeded().out();

        assertThat(out).contains("wrote  game/main.lua", "cd " + game, "/play");
        assertThat(filesIn(game)).contains(".gitignore", ".luarc.json", "types/citadel.lua", "maps/tower.obj");
        Path sample = Corpus.projectRoot().resolve("game");
        for (String script : filesIn(sample)) {
            assertThat(game.resolve("game").resolve(script)).hasSameBinaryContentAs(sample.resolve(script));
        }
        assertThat(Settings.parse(Files.readString(game.resolve("citadel.toml")))
                        .runtime()
                        .scriptPoll())
                .isNotNull();

        server.mapsFolder(game.resolve("maps"), folder.resolve("cache"))
                .set("runtime.scripts_dir", "\"" + game.resolve("game") + "\"")
                .start();
        TestClient player = server.guest();
        player.enter("courtyard");
        assertThat(server.catalog().current().names()).contains("courtyard", "keep", "tower", "watermill");
        assertThat(player.rpc("doors", "")).contains("open");
        assertThat(server.log()).doesNotContain("ERROR", "WARN");
    }

    @Test
    void quotesAFolderForTheShell() {
        assertThat(CommandRunner.run("init", folder.resolve("it's mine"))
                        .succeeded()
                        .out())
                .contains("cd '" + folder + "/it'\\''s mine'");
    }

    @Test
    void keepsAFileThatIsThere() throws IOException {
        Files.writeString(folder.resolve(".gitignore"), "mine");

        assertThat(CommandRunner.run("init", folder).succeeded().out())
                .contains("kept   .gitignore", "wrote  citadel.toml");
        assertThat(folder.resolve(".gitignore")).hasContent("mine");
    }

    @Test
    void aGameThatIsThereGetsOnlyTheEditorsFiles() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("config")).resolve("citadel.toml"), "# mine");

        assertThat(CommandRunner.run("init", folder).succeeded().out()).contains("already has a script or settings");
        assertThat(filesIn(folder))
                .contains(".luarc.json", "types/maps.lua")
                .allMatch(name -> name.matches("types/.*|\\.luarc\\.json|config/citadel\\.toml"));
    }

    @Test
    void aFailureLeavesNoHalfOfAGame() throws IOException {
        Files.writeString(folder.resolve("maps"), "mine");

        assertThat(CommandRunner.run("init", folder).failedWith(1))
                .contains("maps", "a file stands where a folder is needed");
        assertThat(filesIn(folder)).containsExactly("maps");
    }
}
