package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.metrics.Metrics;
import citadel.server.config.Settings;
import citadel.testing.RawHttp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HttpListenerTest {
    private static final String ECHO = "POST /echo HTTP/1.1\r\nConnection: close\r\n";
    private static final String SLOW = "GET /slow HTTP/1.1\r\n\r\n";

    private final CompletableFuture<Response> slowAnswer = new CompletableFuture<>();
    private final CompletableFuture<Void> slowStarted = new CompletableFuture<>();
    private final Metrics metrics = new Metrics();
    private HttpListener listener;
    private int port;

    @BeforeEach
    void listen() throws Exception {
        Router router = new Router()
                .add(
                        "POST",
                        "/echo",
                        Workload.QUERY,
                        request -> Response.of(200, "text/plain", "" + UTF_8.decode(request.body())))
                .add("GET", "/slow", Workload.QUERY, request -> {
                    slowStarted.complete(null);
                    return slowAnswer.join();
                });
        listener = new HttpListener(Settings.parse("http.bind = '127.0.0.1:0'").http(), null, router, metrics);
        port = listener.address().getPort();
    }

    @AfterEach
    void stop() {
        slowAnswer.complete(Response.of(200, "text/plain", ""));
        listener.close();
    }

    @Test
    void aSlowHandlerHoldsUpOnlyItsOwnConnectionWhoseAnswersStayInOrder() throws IOException {
        try (Socket waiting = RawHttp.connect(port)) {
            waiting.getOutputStream().write((SLOW + ECHO + "Content-Length: 6\r\n\r\nsecond").getBytes(UTF_8));
            slowStarted.join();
            assertThat(RawHttp.exchange(port, ECHO + "Content-Length: 5\r\n\r\nother"))
                    .endsWith("other");

            slowAnswer.complete(Response.of(200, "text/plain", "first"));
            assertThat(new String(waiting.getInputStream().readAllBytes(), UTF_8))
                    .containsSubsequence("first", "second");
        }
    }

    @Test
    void aClientThatClosesItsSideGetsItsAnswersAndThenTheClose() throws IOException {
        try (Socket client = RawHttp.connect(port)) {
            client.getOutputStream().write((SLOW + SLOW).getBytes(UTF_8));
            client.shutdownOutput();
            slowStarted.join();
            // One thread reads all connections, so by the end of this exchange it has seen the close.
            assertThat(RawHttp.get(port, "/")).startsWith("HTTP/1.1 404");

            slowAnswer.complete(Response.of(200, "text/plain", "late"));
            assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
                    .containsSubsequence("late", "late");
        }
        try (Socket cutShort = RawHttp.connect(port)) {
            cutShort.getOutputStream().write((ECHO + "Content-Length: 9\r\n\r\nhalf").getBytes(UTF_8));
            cutShort.shutdownOutput();
            assertThat(cutShort.getInputStream().readAllBytes()).isEmpty();
        }
    }

    @Test
    void aRequestThatWaitsLongBehindOthersIsNotRunIfItsClientMayHaveGone() throws IOException {
        List<Socket> holders = new ArrayList<>();
        try (Socket client = RawHttp.connect(port)) {
            for (int i = 0; i < Workload.QUERY.maxRunning; i++) {
                holders.add(RawHttp.connect(port));
                holders.get(i).getOutputStream().write(SLOW.getBytes(UTF_8));
            }
            assertThat(RawHttp.get(port, "/")).startsWith("HTTP/1.1 404");
            client.getOutputStream().write((ECHO + "Content-Length: 2\r\n\r\nhi").getBytes(UTF_8));
            client.shutdownOutput();
            assertThat(RawHttp.get(port, "/")).startsWith("HTTP/1.1 404");

            var unused = slowAnswer.completeOnTimeout(Response.of(200, "text/plain", ""), 600, TimeUnit.MILLISECONDS);
            assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 503");
        } finally {
            for (Socket holder : holders) {
                holder.close();
            }
        }
    }

    @Test
    void theIdleTimeIsASettingThatOutlastsALoadBalancers() throws Exception {
        assertThat(Settings.defaults().http().idleTimeout()).isGreaterThan(Duration.ofSeconds(60));

        Settings brief = Settings.parse("http = { bind = '127.0.0.1:0', idle_timeout_ms = 20 }");
        try (HttpListener other = new HttpListener(brief.http(), null, new Router(), metrics)) {
            assertThat(RawHttp.exchange(other.address().getPort(), "")).isEmpty();
        }
    }

    @Test
    void aHandlerThatFailsGivesA500WithoutItsCause() throws IOException {
        slowAnswer.completeExceptionally(new IllegalStateException("meant to fail"));

        assertThat(RawHttp.get(port, "/slow")).startsWith("HTTP/1.1 500").doesNotContain("meant to fail");
    }

    @Test
    void requestsAreLimited() throws IOException {
        String longest = "x".repeat(65_536);

        assertThat(RawHttp.exchange(port, ECHO + "Content-Length: 65536\r\n\r\n" + longest))
                .endsWith(longest);
        for (String expect : new String[] {"", "Expect: 100-continue\r\n"}) {
            assertThat(RawHttp.exchange(port, ECHO + expect + "Content-Length: 65537\r\n\r\n"))
                    .startsWith("HTTP/1.1 413")
                    .contains("{\"error\":");
        }
        assertThat(RawHttp.get(port, "/" + "x".repeat(4096))).startsWith("HTTP/1.1 414");
        assertThat(RawHttp.get(port, "/echo", "A: " + "x".repeat(8192))).startsWith("HTTP/1.1 431");
        assertThat(RawHttp.get(port, "/echo?a=%zz")).startsWith("HTTP/1.1 400");
        assertThat(RawHttp.exchange(port, SLOW.repeat(9))).isEmpty();
        assertThat(metrics.refusals("http_body_bytes").count()).isEqualTo(2);
    }

    @Test
    void connectionsPastTheCapAreClosedUntilOneEnds() throws IOException {
        List<Socket> held = new ArrayList<>();
        try {
            while (held.size() < 257) {
                held.add(RawHttp.connect(port));
            }
            assertThat(held.get(256).getInputStream().read()).isEqualTo(-1);
            assertThat(metrics.refusals("http_connections").count()).isEqualTo(1);

            held.get(0).close();
            await().ignoreExceptions().until(() -> RawHttp.get(port, "/").startsWith("HTTP/1.1 404"));
        } finally {
            for (Socket socket : held) {
                socket.close();
            }
        }
    }

    @Test
    void strangersHaveAShareEachAndCannotShutOutLoopback() throws IOException {
        ConnectionLimit seats = new ConnectionLimit();
        for (int host = 0; host < 9; host++) {
            int taken = 0;
            while (seats.take(stranger(host))) {
                taken++;
            }
            assertThat(taken).isEqualTo(host < 8 ? 32 : 0);
        }

        assertThat(seats.take(InetAddress.getLoopbackAddress())).isTrue();
        seats.release(stranger(0));
        assertThat(seats.take(stranger(8))).isTrue();
    }

    @Test
    void anIpv6NetworkHasTheShareOfOneAddress() throws IOException {
        ConnectionLimit seats = new ConnectionLimit();
        for (int host = 1; host <= 33; host++) {
            assertThat(seats.take(InetAddress.getByName("2001:db8::" + host))).isEqualTo(host <= 32);
        }

        assertThat(seats.take(InetAddress.getByName("2001:db8:0:1::1"))).isTrue();
        seats.release(InetAddress.getByName("2001:db8::1"));
        assertThat(seats.take(InetAddress.getByName("2001:db8::99"))).isTrue();
    }

    private static InetAddress stranger(int host) throws IOException {
        return InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, (byte) host});
    }
}
