package citadel.lua;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.engine.maps.MapCatalog;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** On the test kit, a script's clocks and random numbers are the kit's. Elsewhere they are real. */
class ClocksTest {
    @RegisterExtension
    final ScriptedEngine server = new ScriptedEngine();

    @Test
    void everyClockFollowsTheManualOne() {
        server.script("""
                citadel.after(1.5, function()
                  print(os.date(), os.time(), string.format("%.3f %.3f", citadel.now(), os.clock()))
                end)
                """).start();

        server.await(() -> !server.printed().isEmpty());

        assertThat(server.printed()).containsExactly("Tue Jan  1 00:00:01 2030\t1893456001\t1893456001.500 1.500");
    }

    @Test
    void aBatchJobHasTheRealTime(@TempDir Path folder) throws Exception {
        long before = Instant.now().getEpochSecond();
        long start = System.nanoTime();

        List<String> printed = Scripts.run(folder, """
                for i = 1, 100000 do local _ = {} end
                print(os.clock()) print(os.time())
                """, MapCatalog.of(), null, 0);

        assertThat(Double.parseDouble(printed.get(0))).isStrictlyBetween(0.0, (System.nanoTime() - start) / 1e9);
        assertThat(Long.parseLong(printed.get(1)))
                .isBetween(before, Instant.now().getEpochSecond());
    }

    @Test
    void twoRunsGetTheSameRandomNumbers() {
        server.script("print(math.random(1e15)) math.randomseed() print(math.random(1e15))");

        server.start().stop();
        server.start();

        assertThat(server.printed().subList(0, 2))
                .doesNotHaveDuplicates()
                .isEqualTo(server.printed().subList(2, 4));
    }
}
