package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.engine.metrics.Metrics;
import citadel.server.config.Settings;
import citadel.testing.RawHttp;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeavyRequestsTest {
    private static final int LARGE = 32 << 20;

    private final CompletableFuture<Response> slowAnswer = new CompletableFuture<>();
    private final Metrics metrics = new Metrics();
    private final List<Socket> sockets = new ArrayList<>();
    private HttpListener listener;
    private int port;

    @BeforeEach
    void listen() throws Exception {
        Response large = Response.of(200, "text/plain", new byte[LARGE]);
        Router router = new Router()
                .add("GET", "/heavy", Workload.HEAVY, request -> slowAnswer.join())
                .add("GET", "/large", Workload.HEAVY, request -> large)
                .add(
                        "GET",
                        "/huge",
                        Workload.HEAVY,
                        request -> Response.of(200, "text/plain", new byte[(int) BodyBudget.MAX_BYTES]))
                .add("POST", "/change", Workload.ADMIN, request -> large)
                .add("GET", "/page", Workload.LIGHT, request -> Response.of(200, "text/plain", new byte[1 << 20]))
                .add("GET", "/light", Workload.LIGHT, request -> Response.noContent())
                .add("GET", "/query", Workload.QUERY, request -> Response.noContent())
                .add("POST", "/small", Workload.LIGHT, 4, request -> Response.noContent())
                .add(
                        "POST",
                        "/upload",
                        Workload.LIGHT,
                        (int) BodyBudget.MAX_BYTES,
                        request -> Response.of(
                                200, "text/plain", "" + request.body().remaining()));
        listener = new HttpListener(Settings.parse("http.bind = '127.0.0.1:0'").http(), null, router, metrics);
        port = listener.address().getPort();
    }

    @AfterEach
    void stop() throws IOException {
        slowAnswer.complete(Response.noContent());
        for (Socket socket : sockets) {
            socket.close();
        }
        listener.close();
    }

    @Test
    void aFullLaneRefusesMoreAndHoldsUpNoOther() throws IOException {
        for (int i = 0; i < 2 + 32 + 1; i++) {
            begin("GET /heavy HTTP/1.1\r\n\r\n");
        }
        await().until(() -> metrics.refusals("http_busy").count() == 1);

        assertThat(RawHttp.get(port, "/heavy")).startsWith("HTTP/1.1 503").contains("retry-after");
        assertThat(RawHttp.get(port, "/light")).startsWith("HTTP/1.1 204");
        assertThat(RawHttp.get(port, "/query")).startsWith("HTTP/1.1 204");
    }

    @Test
    void readersThatStallHoldNoCopyOfADownload() throws IOException {
        long before = directBytes();
        for (int i = 0; i < 10; i++) {
            assertThat(status(begin("GET /large HTTP/1.0\r\n\r\n"))).isEqualTo("HTTP/1.1 200");
        }

        assertThat(directBytes() - before).isLessThan(LARGE);
        assertThat(sockets.get(0).getInputStream().readAllBytes().length).isGreaterThan(LARGE);
    }

    @Test
    void aReaderThatStallsOnTheWholeBudgetKeepsOutOnlyOtherDownloadsUntilItGoes() throws IOException {
        Socket stalled = begin("GET /huge HTTP/1.0\r\n\r\n");
        assertThat(status(stalled)).isEqualTo("HTTP/1.1 200");

        assertThat(RawHttp.get(port, "/large")).startsWith("HTTP/1.1 503");
        assertThat(RawHttp.get(port, "/page")).startsWith("HTTP/1.1 200");
        // A 503 would make the client repeat what has been done.
        assertThat(status(begin("POST /change HTTP/1.0\r\n\r\n"))).isEqualTo("HTTP/1.1 504");
        stalled.close();
        await().until(() -> status(begin("GET /large HTTP/1.0\r\n\r\n")).equals("HTTP/1.1 200"));
    }

    @Test
    void uploadsShareABudgetThatADroppedOneGivesBack() throws IOException {
        Socket first = begin("POST /upload HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: " + BodyBudget.MAX_BYTES
                + "\r\n\r\n");
        assertThat(status(first)).isEqualTo("HTTP/1.1 100");
        String second = "POST /upload HTTP/1.0\r\nContent-Length: 3000000\r\n\r\n" + "x".repeat(3_000_000);

        assertThat(RawHttp.exchange(port, second)).startsWith("HTTP/1.1 503");
        first.close();
        await().until(() -> RawHttp.exchange(port, second).endsWith("3000000"));
    }

    @Test
    void aBodyInChunksHasItsRoutesLimitToo() throws IOException {
        String head = "POST /small HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n";

        assertThat(RawHttp.exchange(port, head + "2\r\ncd\r\n0\r\n\r\n")).startsWith("HTTP/1.1 204");
        assertThat(RawHttp.exchange(port, head + "3\r\ncde\r\n0\r\n\r\n")).startsWith("HTTP/1.1 413");
    }

    @Test
    void aSharedBodyCountsOnceAndUntilItsLastReaderIsDone() {
        BodyBudget budget = new BodyBudget();
        Object shared = new Object();
        long most = BodyBudget.MAX_BYTES - 1;

        assertThat(budget.take(shared, most)).isTrue();
        assertThat(budget.take(shared, most)).isTrue();
        budget.release(shared, most);
        assertThat(budget.take(new Object(), 1 << 20)).isFalse();
        assertThat(budget.take(new Object(), 1000)).isTrue();
        budget.release(shared, most);
        assertThat(budget.take(new Object(), 2 * most)).isTrue();
    }

    private Socket begin(String request) throws IOException {
        Socket socket = RawHttp.connect(port);
        sockets.add(socket);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private static String status(Socket socket) throws IOException {
        return new String(socket.getInputStream().readNBytes(12), UTF_8);
    }

    private static long directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }
}
