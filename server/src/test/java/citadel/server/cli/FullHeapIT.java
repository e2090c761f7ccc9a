package citadel.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.server.loadtest.ChildServer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.assertj.core.util.introspection.FieldSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullHeapIT {
    @Test
    void aServerWhoseHeapStaysFullExitsWithAFailure(@TempDir Path folder) throws Exception {
        String script = """
                local kept
                citadel.on_tick(function()
                  for i = 1, 1000 do kept = {kept, ("x"):rep(1000)} end
                end)
                """;
        String settings = """
                limits = { script_memory_bytes = 1000000000, total_script_memory_bytes = 4000000000 }
                runtime = { maps_dir = '%1$s/maps', cache_dir = '%1$s/cache', tick_deadline_ms = 20000 }
                """.formatted(folder);

        try (ChildServer server = new ChildServer(List.of("-Xmx64m", "-XX:+UseG1GC"), script, settings)) {
            server.awaitListening();
            Process process = FieldSupport.extraction().fieldValue("process", Process.class, server);

            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).isEqualTo(1);
        }
    }
}
