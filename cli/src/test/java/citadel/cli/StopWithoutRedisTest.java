package citadel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Integration;
import citadel.testing.Banner;
import citadel.testing.Outcome;
import citadel.testing.TestClient;
import citadel.testing.TestRedis;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Integration
class StopWithoutRedisTest {
    /** With this lease the node waits 18 s for Redis after it has closed its port, which must not pass for a hang. */
    @Test
    void aNodeThatStopsWithWritesThatRedisLacksSaysSoAndFails(@TempDir Path folder) throws Exception {
        try (TestRedis redis = TestRedis.start()) {
            Files.writeString(folder.resolve("main.lua"), """
                    citadel.on_rpc("save", function() citadel.store.set("score", 1) return "saved" end)
                    """);
            Files.writeString(folder.resolve("citadel.toml"), """
                    runtime = { scripts_dir = ".", deadline_ms = 20000 }
                    cluster = { redis_url = "%s", lease_ms = 9000 }
                    http.bind = "127.0.0.1:0"
                    transport.websocket.bind = "127.0.0.1:0"
                    """.formatted(redis.url()));
            Process node = Outcome.classes(folder)
                    .redirectError(folder.resolve("log").toFile())
                    .start();
            try {
                TestClient client = new TestClient(Banner.awaitWebSocketUri(node)).logIn();
                redis.stop();
                assertThat(client.rpc("save", "")).isEqualTo("saved");
                client.close();

                node.toHandle().destroy();

                assertThat(node.waitFor()).isOne();
                assertThat(Files.readString(folder.resolve("log")))
                        .contains("waiting for Redis to take the last writes to citadel.store writes=1 wait_ms=18000")
                        .contains("error: the node stopped before Redis", "confirmed 1 of its writes to citadel.store")
                        .doesNotContain("Exception", TestRedis.LOGIN);
            } finally {
                node.destroyForcibly();
            }
        }
    }
}
