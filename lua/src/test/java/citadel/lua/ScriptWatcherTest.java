package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.logic.Backends;
import citadel.engine.logic.GameFault;
import citadel.engine.logic.GameHost;
import citadel.engine.logic.Relay;
import citadel.engine.maps.MapCatalog;
import citadel.engine.metrics.Metrics;
import citadel.engine.settings.EngineSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real files that are half copied. The test is the watcher's thread and its clock. */
class ScriptWatcherTest {
    private static final String MAIN = """
            citadel.on_join(function() end)
            local found, rules = pcall(require, "rules")
            print(found and rules, #citadel.static_data.load_csv("bans.csv"))
            """;

    @TempDir
    Path folder;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private GameHost host;
    private ScriptWatcher watcher;
    private Environment environment;
    private long nowNanos;

    @BeforeEach
    void start() throws Exception {
        write("rules.lua", "return 'strict'");
        write("bans.csv", "name\nann\nbob\n");
        LuaGame.Options options = new LuaGame.Options(folder, folder, 1 << 20, null, System.out);
        watcher = new ScriptWatcher(write("main.lua", MAIN), options, () -> nowNanos);
        host = GameHost.start(
                new Relay(false),
                EngineSettings.defaults(),
                MapCatalog.of(),
                () -> nowNanos,
                new Metrics(),
                Backends.NONE);
        environment = Environment.ofServer(host, watcher.load(), false, printed::writeBytes);
        assertThat(outputAfter(0)).isEqualTo("strict\t2");
        watcher.poll(environment);
    }

    @Test
    void aModuleThatIsBrieflyAbsentStaysAndOneThatWasDeletedGoes() throws IOException {
        Files.delete(folder.resolve("rules.lua"));
        assertThat(outputAfter(9)).isEqualTo("strict\t2");
        assertThat(outputAfter(3)).isEqualTo("false\t2");
    }

    @Test
    void aDataFileThatStallsKeepsItsRows() throws IOException {
        write("bans.csv", "name\nann\n");
        assertThat(outputAfter(50)).isEqualTo("strict\t2");
        write("bans.csv", "name\nann\nbob\neve\n");
        assertThat(outputAfter(2)).isEqualTo("strict\t3");
    }

    @Test
    void aDataFileThatAnEditLoadsForTheFirstTimeIsWaitedFor() throws IOException {
        write("more.csv", "name\nann\n");
        write("main.lua", MAIN.replace("bans", "more"));
        assertThat(outputAfter(9)).isEqualTo("strict\t2");
        write("more.csv", "name\nann\nbob\neve\n");
        assertThat(outputAfter(12)).isEqualTo("strict\t3");
    }

    @Test
    void aMainScriptThatStaysEmptyOrMissingIsRefused() throws IOException {
        write("main.lua", "");
        assertThat(outputAfter(62)).isEqualTo("strict\t2");
        Files.delete(folder.resolve("main.lua"));
        assertThat(outputAfter(12)).isEqualTo("strict\t2");
        assertThat(host.recentFaults())
                .allMatch(fault -> fault.site() == GameFault.Site.RELOAD && fault.count() == 1)
                .map(GameFault::message)
                .satisfiesExactly(
                        newer -> assertThat(newer).contains("main.lua: no such file"),
                        older -> assertThat(older).contains("sets no hook"));
    }

    /** What the top-level code of a room that opens then prints. */
    private String outputAfter(int seconds) {
        for (int i = 0; i < seconds; i++) {
            nowNanos += Duration.ofSeconds(1).toNanos();
            watcher.poll(environment);
        }
        printed.reset();
        ScriptState state =
                new ScriptState(environment, host.openOfflineRoom(null).room());
        state.runMain();
        state.lua.close();
        return printed.toString(UTF_8).strip();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
