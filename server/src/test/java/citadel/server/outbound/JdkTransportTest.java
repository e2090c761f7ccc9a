package citadel.server.outbound;

import static citadel.server.outbound.RawBackend.raw;
import static citadel.server.outbound.RawBackend.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.api.ArgumentException;
import citadel.api.HttpException;
import citadel.api.HttpException.Kind;
import citadel.api.WebRequest;
import citadel.api.WebResponse;
import citadel.engine.outbound.OutboundHttp;
import citadel.engine.outbound.Secrets;
import citadel.engine.settings.OutboundSettings;
import citadel.engine.settings.UrlPrefix;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a backend sees on the wire, and what the game gets from one that misbehaves. */
class JdkTransportTest {
    private static final JdkTransport TRANSPORT = new JdkTransport(WebResponse.MAX_BODY_BYTES);

    private final RawBackend backend;

    JdkTransportTest() throws IOException {
        backend = new RawBackend();
    }

    @AfterEach
    void stop() throws IOException {
        backend.close();
    }

    private WebRequest request(String method) {
        return WebRequest.of(method, backend.url() + "/v1/a%20b?q=1#part").withTimeout(WebRequest.MAX_TIMEOUT);
    }

    private CompletableFuture<WebResponse> send(WebRequest request) {
        var settings = new OutboundSettings(List.of(UrlPrefix.parse(backend.url())), 8, 1000, Map.of());
        return new OutboundHttp(settings, TRANSPORT, new Secrets(Set.of(), Map.of()), System::nanoTime, null)
                .newClient(true)
                .request(request);
    }

    private HttpException failureOf(WebRequest request) {
        return (HttpException)
                send(request).handle((response, failure) -> failure).join();
    }

    @Test
    void bodiesAreBytesAndHeaderNamesAreInLowerCase() {
        backend.reply = text("201 Created", "X-Tag: a\r\nx-TAG: b\r\n", "\0\377\r\n");

        WebResponse response = send(request("put").withHeader("X-Key", "k").withBody(new byte[] {0, -2}))
                .join();

        assertThat(backend.requests.get(0))
                .startsWith("PUT /v1/a%20b?q=1 HTTP/1.1\r\n")
                .contains("x-key: k\r\n", "Content-Length: 2\r\n")
                .containsIgnoringCase("user-agent: citadel/")
                .doesNotContain("Upgrade")
                .endsWith("\r\n\r\n\0\376");
        assertThat(response.status()).isEqualTo(201);
        assertThat(response.headers()).containsEntry("x-tag", "a, b");
        assertThat(response.body()).containsExactly(0, -1, 13, 10);
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 303, 307, 308, 401, 407, 503})
    void noStatusCausesASecondRequestAndNoCookieIsKept(int status) {
        backend.reply = text(status + " X", "Location: /v1/other\r\nSet-Cookie: a=1\r\nRetry-After: 0\r\n", "");

        assertThat(send(request("GET")).join().status()).isEqualTo(status);
        assertThat(send(request("POST")).join().status()).isEqualTo(status);

        assertThat(backend.requests)
                .hasSize(2)
                .allSatisfy(sent -> assertThat(sent).doesNotContainIgnoringCase("cookie"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST", "PATCH", "PUT", "DELETE"})
    void aWriteIsSentOnceEvenIfAKeptConnectionClosesWithNoResponse(String method) {
        send(request("GET")).join();
        backend.reply = Socket::close;

        assertThat(failureOf(request(method)).kind()).isEqualTo(Kind.BROKEN);
        assertThat(backend.requests).filteredOn(sent -> sent.startsWith(method)).hasSize(1);
    }

    @Test
    void aBodyThatDripsTimesOutAndItsConnectionIsClosed() {
        send(request("GET")).join();
        backend.reply = socket -> {
            raw("HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n").write(socket);
            await().pollInterval(Duration.ofMillis(20)).pollInSameThread().until(() -> {
                socket.getOutputStream().write('x');
                return false;
            });
        };

        assertThat(failureOf(request("GET").withTimeout(Duration.ofMillis(500))).kind())
                .isEqualTo(Kind.TIMED_OUT);
        await().atMost(Duration.ofSeconds(5)).until(() -> backend.endedConnections.get() == 1);
    }

    @Test
    void aResponseIsLimitedInSize() {
        backend.reply = text("200 OK", "", "x".repeat(1 << 20));
        assertThat(send(request("GET")).join().body()).hasSize(1 << 20);

        backend.reply = text("200 OK", "X-Large: " + "x".repeat(70_000) + "\r\n", "");
        assertThat(failureOf(request("GET")).kind()).isEqualTo(Kind.TOO_LARGE);

        backend.reply = socket -> {
            raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n").write(socket);
            while (!socket.isClosed()) {
                raw("1000\r\n" + "x".repeat(4096) + "\r\n").write(socket);
            }
        };
        assertThat(failureOf(request("GET")).kind()).isEqualTo(Kind.TOO_LARGE);
        await().until(() -> backend.endedConnections.get() == 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo-of-a-key\r\n\r\n",
                "HTTP/1.1 200 OK\r\nContent-Length: echo\r\n\r\n",
                "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\necho"
            })
    void aResponseThatIsNotValidFailsAndIsNotQuoted(String bytes) {
        backend.reply = socket -> {
            raw(bytes).write(socket);
            socket.close();
        };

        HttpException failure = failureOf(request("POST").withTimeout(Duration.ofSeconds(8)));

        assertThat(failure.kind()).isEqualTo(Kind.BROKEN);
        assertThat(failure).hasMessageNotContaining("echo");
    }

    @Test
    void aPortThatDoesNotServeTlsIsNamedAsTheCause() throws IOException {
        try (ServerSocket plain = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var request = TRANSPORT.send(WebRequest.get("https://127.0.0.1:" + plain.getLocalPort()));
            try (Socket socket = plain.accept()) {
                text("400 Bad Request", "", "").write(socket);

                assertThatThrownBy(request::join).rootCause().hasMessageContaining("TLS");
            }
        }
    }

    @Test
    void aBackendThatIsDownIsUnreachable() throws IOException {
        // A socket that is bound and does not listen refuses connections, and keeps its port from other programs.
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

            assertThatThrownBy(TRANSPORT.send(WebRequest.get("http://127.0.0.1:" + reserved.getLocalPort()))::join)
                    .hasRootCauseMessage("the host takes no connection");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HOST|a",
                "Content-Length|0",
                "transfer-encoding|chunked",
                "Connection|close",
                "Host |a",
                "a:b|c",
                "a\r\nHost|b",
                "|b",
                "a|k3y\r\nHost: c",
                "a|k3y\nc",
                "a|k3y\n",
                "a|k3y\0",
                "a|k3y\u010a"
            })
    void aHeaderCannotAddALineOrMoveTheRequest(String header) {
        String[] parts = header.split("\\|", 2);

        assertThatThrownBy(() -> request("GET").withHeader(parts[0], parts[1]))
                .isInstanceOf(ArgumentException.class)
                .hasMessageNotContaining("k3y");
    }
}
