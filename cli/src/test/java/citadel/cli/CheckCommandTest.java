package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.cli.logging.CapturedLog;
import citadel.testing.Outcome;
import citadel.testing.TestLevels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    @TempDir
    Path folder;

    Path maps;
    Path game;

    @BeforeEach
    void makeProject() throws IOException {
        maps = Files.createDirectory(folder.resolve("maps"));
        game = Files.createDirectory(folder.resolve("game"));
        Files.writeString(maps.resolve("floor.obj"), TestLevels.FLOOR_OBJ);
    }

    @Test
    void flagsMayStandOnEitherSideOfTheCommand() throws IOException {
        Outcome outcome = Commands.run(
                "--node-id",
                "eu-1",
                "--yes",
                "--config",
                config(""),
                "check",
                "--bind",
                "0.0.0.0:0",
                "--log-level",
                "citadel=warn",
                "--non-interactive");

        assertThat(outcome.succeeded().out())
                .isEqualToIgnoringNewLines(
                        "config ok: node_id=eu-1 bind=0.0.0.0:0 log_level=citadel=warn log_format=pretty");
        assertThat(log.lines()).isEmpty();
    }

    @Test
    void theClustersKeysAreCheckedWithoutRedis() throws IOException {
        String cluster = "[cluster]\nredis_url = 'redis://:hunter2@redis.invalid'\nenabled = true\n";

        assertThat(Commands.run("check", "--config", config(cluster))
                        .succeeded()
                        .out()
                        .strip())
                .endsWith("log_format=pretty cluster=citadel redis=redis://redis.invalid:6379");
        assertThat(log.warnings()).singleElement().asString().contains("cluster.enabled");
        assertThat(Commands.run("check", "--config", config(cluster + "lease_ms = 6"))
                        .failedWith(1))
                .contains("cluster.lease_ms is 6")
                .doesNotContain("hunter2");
    }

    @Test
    void clusterKeysThatDoNothingAreWarnedOf() throws IOException {
        Path config = config("[cluster]\nbind = '127.0.0.1:0'\nadvertise_addr = 'a:1'\nnode_id = 'a'");

        assertThat(Commands.run("check", "--config", config).succeeded().out()).doesNotContain("cluster");
        assertThat(log.warnings())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .endsWith("advertise_addr is ignored; this server's key is cluster.advertise"),
                        line -> assertThat(line)
                                .endsWith("cluster.node_id is ignored; this server's key is server.node_id"),
                        line -> assertThat(line).contains("runs alone, in spite of cluster.bind;"));
    }

    @Test
    void keysForAbsentFeaturesGiveOneWarning() throws IOException {
        Path config = config("bridge = true\n[transport.quic]\nenabled = true\n[database]\nurl = 'secret'");

        Commands.run("check", "--config", config).succeeded();
        assertThat(log.warnings())
                .singleElement()
                .asString()
                .endsWith("keys=\"runtime.bridge, transport.quic, database\"");
    }

    @Test
    void aSkippedMapIsAFailureEvenWithTheLogOff() throws IOException {
        Files.createFile(maps.resolve("empty.map"));

        assertThat(Commands.run("check", "--config", config(""), "--log-level=off")
                        .failedWith(1))
                .startsWith("error: " + maps.resolve("empty.map") + ": the file is empty");
    }

    @Test
    void reportsSettingsMapsAndScriptInOneRun() throws IOException {
        Files.createFile(maps.resolve("two\nlines.map"));
        Files.writeString(game.resolve("main.lua"), "local x = 1\nlocal = 2");

        assertThat(Commands.run("check", "--config", config("tickhz = 5"))
                        .failedWith(1)
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("citadel.toml:5: unknown key runtime.tickhz"),
                        line -> assertThat(line).contains("two\\nlines.map: the file is empty"),
                        line -> assertThat(line).contains("main.lua:2"));
    }

    @Test
    void theScriptsTopLevelRunsUnlessScriptsAreOff() throws IOException {
        Files.writeString(game.resolve("main.lua"), "error('ran ' .. 6 * 7)");

        assertThat(Commands.run("check", "--config", config("")).failedWith(1)).contains("ran 42");
        Commands.run("check", "--config", config("enabled = false")).succeeded();
    }

    @Test
    void aMissingFileFailsAndAMisspeltCommandIsAUsageError() {
        assertThat(Commands.run("check", "--config", folder.resolve("no.toml")).failedWith(1))
                .contains("no.toml: cannot be read");
        assertThat(Commands.run("chek").failedWith(2)).contains("citadel check");
    }

    /** The extra lines start inside {@code [runtime]}, at line 5. */
    private Path config(String extraLines) throws IOException {
        return Files.writeString(
                folder.resolve("citadel.toml"),
                "[runtime]\nmaps_dir = '%s'\nscripts_dir = '%s'\ncache_dir = '%s'\n%s"
                        .formatted(maps, game, folder.resolve("cache"), extraLines));
    }
}
