package citadel.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.room.BlockedThread;
import citadel.server.config.Version;
import citadel.system.TestServer;
import citadel.testing.Page;
import citadel.testing.RawHttp;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HealthTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void aServerWhoseLobbyIsHeldIsNotReadyUntilItGoesOn() throws Exception {
        int port = server.start().httpAddress().getPort();
        BlockedThread stall = new BlockedThread(server.rooms().joinQueues().get(0));
        try (stall) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(RawHttp.get(port, "/health"))
                            .startsWith("HTTP/1.1 503")
                            .contains("\"state\":\"stalled\""));
            assertThat(RawHttp.get(port, "/health?probe=live")).startsWith("HTTP/1.1 200");
        }
        await().untilAsserted(() -> assertThat(RawHttp.get(port, "/health")).startsWith("HTTP/1.1 200"));
    }

    @Test
    void aFullServerIsAliveButNotReady() throws Exception {
        int port = server.set("limits.connections", 1).start().httpAddress().getPort();
        TestClient only = server.guest();
        assertThat(RawHttp.get(port, "/health")).startsWith("HTTP/1.1 503").contains("\"state\":\"full\"");
        assertThat(RawHttp.get(port, "/health?probe=live")).startsWith("HTTP/1.1 200");

        only.close();
        await().untilAsserted(() -> assertThat(RawHttp.get(port, "/health")).startsWith("HTTP/1.1 200"));
    }

    @Test
    void aServerThatLacksItsRequiredScriptIsNotReady() throws Exception {
        int port =
                server.set("runtime.require_script", true).start().httpAddress().getPort();
        assertThat(RawHttp.get(port, "/health")).startsWith("HTTP/1.1 503").contains("\"state\":\"no_script\"");
    }

    @Test
    void norIsOneThatBarsGuestsAndHasNoKeyYet() throws Exception {
        try (ServerSocket silentIssuer = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = server.set("transport.auth.require_auth", true)
                    .set("transport.auth.jwt.jwks_url", "'http://127.0.0.1:" + silentIssuer.getLocalPort() + "/'")
                    .start()
                    .httpAddress()
                    .getPort();
            assertThat(RawHttp.get(port, "/health")).startsWith("HTTP/1.1 503").contains("\"state\":\"no_login_keys\"");
        }
    }

    @Test
    void aDrainingServerIsAliveButNotReady() throws Exception {
        int port = server.set("server.drain_ms", 60_000).start().httpAddress().getPort();
        assertThat(RawHttp.get(port, "/health"))
                .startsWith("HTTP/1.1 200")
                .endsWith(Page.read("metrics.md")
                        .examples("json")
                        .get(0)
                        .replaceAll("\\d+\\.\\d+\\.\\d+", Version.current()));
        TestClient player = server.guest();
        player.enter("a");

        CompletableFuture<Void> stopped = CompletableFuture.runAsync(server::stop);
        await().untilAsserted(() -> assertThat(RawHttp.get(port, "/health"))
                .startsWith("HTTP/1.1 503")
                .contains("\"status\":\"unhealthy\",\"state\":\"draining\""));
        assertThat(RawHttp.get(port, "/health?probe=live")).startsWith("HTTP/1.1 200");
        assertThat(RawHttp.get(port, "/metrics")).startsWith("HTTP/1.1 200");
        player.send(Wire.leave());
        stopped.join();
    }
}
