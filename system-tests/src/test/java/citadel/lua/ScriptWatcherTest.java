package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import citadel.server.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
    private final List<String> refusals = new ArrayList<>();
    private ScriptWatcher watcher;
    private Environment environment;
    private long nowNanos;

    @BeforeEach
    void start() throws Exception {
        write("rules.lua", "return 'strict'");
        write("bans.csv", "name\nann\nbob\n");
        Settings settings = Settings.parse("runtime.static_data_dir = '%s'".formatted(folder));
        watcher = new ScriptWatcher(write("main.lua", MAIN), settings.runtime(), () -> nowNanos, refusals::add);
        environment = Environment.of(
                watcher.load(),
                MapCatalog.of(),
                settings,
                Timing.of(settings.runtime(), () -> nowNanos),
                Quotas.ofServer(settings.limits(), null),
                printed::writeBytes,
                fault -> {});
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
        assertThat(refusals)
                .satisfiesExactly(
                        error -> assertThat(error).contains("sets no hook"),
                        error -> assertThat(error).contains("main.lua: no such file"));
    }

    /** What the top-level code of a room that opens then prints. */
    private String outputAfter(int seconds) {
        for (int i = 0; i < seconds; i++) {
            nowNanos += Duration.ofSeconds(1).toNanos();
            watcher.poll(environment);
        }
        printed.reset();
        ScriptState state = new ScriptState(environment, new Unattended(() -> 0), 0, null);
        state.runMain();
        state.close();
        return printed.toString(UTF_8).strip();
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
