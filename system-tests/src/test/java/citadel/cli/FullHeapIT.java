package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.Banner;
import citadel.testing.Outcome;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script's limits are above the heap, so a message can make it fill the heap for good. */
class FullHeapIT {
    private static final int FILL_HEAP = 100;
    private static final int FILL_PIPE_AND_HEAP = 101;

    @TempDir
    Path folder;

    private Process server;

    @AfterEach
    void kill() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    @Test
    void aServerWhoseHeapStaysFullSaysSoAndExitsWithAFailure() throws Exception {
        Path log = folder.resolve("log");

        assertExitsAfter(FILL_HEAP, command().redirectError(log.toFile()));

        assertThat(Files.readString(log)).contains("error: the heap is full");
    }

    @Test
    void itExitsThoughNobodyReadsItsStandardError() throws Exception {
        assertExitsAfter(FILL_PIPE_AND_HEAP, command());
    }

    private ProcessBuilder command() throws IOException {
        Files.writeString(folder.resolve("main.lua"), """
                local kept
                local function fillHeap(linesPerTick)
                  citadel.on_tick(function()
                    for i = 1, linesPerTick do citadel.log("x") end
                    for i = 1, 1000 do kept = {kept, ("x"):rep(1000)} end
                  end)
                end
                citadel.on_message(100, function() fillHeap(0) end)
                citadel.on_message(101, function() fillHeap(500) end)
                """);
        Files.writeString(folder.resolve("citadel.toml"), """
                limits = { script_memory_bytes = 1000000000, total_script_memory_bytes = 4000000000 }
                runtime = { scripts_dir = ".", deadline_ms = 20000, tick_deadline_ms = 20000 }
                http.bind = "127.0.0.1:0"
                transport.websocket.bind = "127.0.0.1:0"
                """);
        return Outcome.jar(Outcome.packagedJar(), folder, List.of("-Xmx64m", "-XX:+UseG1GC"));
    }

    private void assertExitsAfter(int kind, ProcessBuilder command) throws Exception {
        server = command.start();
        try (TestClient client = new TestClient(Banner.awaitWebSocketUri(server)).logIn()) {
            client.send(Wire.frame(kind));

            assertThat(server.waitFor(3, TimeUnit.MINUTES)).isTrue();
            assertThat(server.exitValue()).isOne();
        }
    }
}
