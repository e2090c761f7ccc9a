package citadel.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.engine.metrics.Metrics;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import citadel.system.TestServer;
import citadel.testing.RawClient;
import citadel.testing.RawHttp;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other addresses than loopback exist here only in headers and on channels that have no socket. */
class ConnectionGateTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private static EmbeddedChannel from(String address) {
        return new EmbeddedChannel() {
            @Override
            protected SocketAddress remoteAddress0() {
                return new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(address), 1);
            }
        };
    }

    private static boolean admits(ConnectionGate gate, EmbeddedChannel channel, String forwardedFor) {
        return gate.admit(channel) == null && gate.admitForwarded(channel, List.of(forwardedFor)) == null;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.1     | ''              | 192.0.2.1        | ''                      | true
            192.0.2.1     | ''              | 192.0.2.2        | ''                      | false
            192.0.2.1     | ''              | ::ffff:192.0.2.1 | ''                      | true
            2001:db8::1   | ''              | 2001:db8::9:0:1  | ''                      | true
            2001:db8::1   | ''              | 2001:db8:0:1::1  | ''                      | false
            127.0.0.1     | ''              | 127.0.0.1        | ''                      | false
            ::1           | ''              | ::1              | ''                      | false
            10.0.0.1      | 192.0.2.1       | 10.0.0.1         | 192.0.2.2               | false
            10.0.0.1      | 192.0.2.1       | 192.0.2.1        | ''                      | true
            10.0.0.1      | 192.0.2.1:80    | 10.0.0.2         | 192.0.2.7, 192.0.2.1    | true
            10.0.0.1      | 192.0.2.1       | 10.0.0.1         | 192.0.2.1, 10.9.9.9     | true
            10.0.0.1      | [2001:db8::1]:8 | 10.0.0.1         | 2001:db8::2             | true
            10.0.0.1      | 192.0.2.1       | 10.0.0.1         | 192.0.2.1, unknown      | false
            10.0.0.1      | unknown         | 10.0.0.1         | 192.0.2.1, unknown      | true
            10.0.0.1      | ''              | 10.0.0.1         | ''                      | true
            10.0.0.1      | 10.7.7.7        | 10.0.0.2         | 10.7.7.7                | true
            127.0.0.1     | 192.0.2.1       | 127.0.0.1        | 192.0.2.1               | true
            192.0.2.1     | 192.0.2.8       | 192.0.2.1        | 192.0.2.9               | true
            192.0.2.1     | 192.0.2.2       | 192.0.2.2        | ''                      | false
            """)
    void twoClientsShareAnAddressOrDoNot(String peer, String header, String otherPeer, String otherHeader, boolean same)
            throws ConfigException {
        Settings settings = Settings.parse("[limits]\nconnections_per_address = 1\ntrusted_proxies = ['10.0.0.0/8']");
        ConnectionGate gate = new ConnectionGate(settings.network(), new Metrics());
        EmbeddedChannel first = from(peer);
        assertThat(admits(gate, first, header)).isTrue();

        assertThat(admits(gate, from(otherPeer), otherHeader)).isEqualTo(!same);
        var unused = first.close();
        assertThat(!same || admits(gate, from(otherPeer), otherHeader)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'10.0.0.1'", "['proxy.example']", "['10.0.0.0/33']", "['10.0.0.0/']", "[1]"})
    void aProxyMustBeAnAddressOrARange(String value) {
        assertThatThrownBy(() -> Settings.parse("limits.trusted_proxies = " + value))
                .hasMessageContaining("a list of IP addresses or ranges");
    }

    @Test
    void connectionsCountFromAcceptAndOneTooManyIsToldWhy() throws IOException {
        server.set("limits.connections", 2).set("transport.auth.handshake_timeout_ms", 60_000);
        TestClient healthy = server.start().guest();
        try (Socket mute = new Socket()) {
            mute.connect(server.webSocketAddress());
            await().until(() -> server.metric("citadel_connections") == 2);
            for (int i = 0; i < 3; i++) {
                assertThatThrownBy(() -> new RawClient(server.webSocketAddress()))
                        .hasMessageContaining("HTTP/1.1 503");
            }
            assertThat(healthy.enter("a")).isEqualTo(1);
        }

        await().until(() -> server.metric("citadel_connections") == 1);
        assertThat(server.guest().enter("a")).isEqualTo(1);
        assertThat(server.refusals("connections")).isEqualTo(3);
        assertThat(server.log()).containsOnlyOnce("the server is full");
    }

    @Test
    void behindATrustedProxyTheForwardedAddressCounts() throws IOException {
        server.set("limits.connections_per_address", 1)
                .set("limits.trusted_proxies", "['127.0.0.1']")
                .start();
        try (RawClient first = new RawClient(server.webSocketAddress(), "X-Forwarded-For: 192.0.2.1\n");
                RawClient other = new RawClient(server.webSocketAddress(), "X-Forwarded-For: 192.0.2.2\n")) {
            String forged = "X-Forwarded-For: 192.0.2.3\nx-forwarded-for: 192.0.2.1\n";
            assertThatThrownBy(() -> new RawClient(server.webSocketAddress(), forged))
                    .hasMessageContaining("HTTP/1.1 429");
            first.enter("a");
            other.enter("a");
        }
        assertThat(server.refusals("connections_per_address")).isEqualTo(1);
    }

    @Test
    void behindATrustedProxyAWarningNamesTheForwardedAddress() throws IOException {
        server.set("limits.frame_bytes", 2048)
                .set("limits.trusted_proxies", "['127.0.0.1']")
                .start();
        try (RawClient client = new RawClient(server.webSocketAddress(), "X-Forwarded-For: 192.0.2.1\n")) {
            client.enter("a").send(RawClient.BINARY, Wire.frame(100, "x".repeat(4000)));
            await().untilAsserted(() -> assertThat(server.log()).contains("limit=frame_bytes client=192.0.2.1"));
        }
    }

    @Test
    void anUpgradeThatIsTooLongIsToldWhichPart() throws IOException {
        new RawClient(server.start().webSocketAddress(), "a: b\n".repeat(90)).close();
        assertThatThrownBy(() -> new RawClient(server.webSocketAddress(), "a: b\n".repeat(101)))
                .hasMessageContaining("HTTP/1.1 431");
        int port = server.webSocketAddress().getPort();
        assertThat(RawHttp.get(port, "/", "Cookie: a=" + "x".repeat(500_000)))
                .startsWith("HTTP/1.1 431")
                .contains("cookies");
        assertThat(RawHttp.get(port, "/" + "x".repeat(4096))).startsWith("HTTP/1.1 414");
    }

    @Test
    void aListenerThatCannotAcceptRestsAndTriesAgain() {
        EmbeddedChannel listener = new EmbeddedChannel(new AcceptPause());
        listener.freezeTime();

        listener.pipeline().fireExceptionCaught(new IOException("Too many open files"));
        assertThat(listener.config().isAutoRead()).isFalse();
        listener.advanceTimeBy(1, TimeUnit.SECONDS);
        listener.runPendingTasks();

        assertThat(listener.config().isAutoRead()).isTrue();
        listener.checkException();
    }

    @Test
    void connectingAgainDoesNotStartTheRateOfAnAddressAfresh() {
        server.set("limits.rooms_per_minute_per_address", 2)
                .set("limits.trusted_proxies", "['127.0.0.1']")
                .start();
        try (TestClient looper = new TestClient(server.webSocketUri(), "192.0.2.1");
                TestClient other = new TestClient(server.webSocketUri(), "192.0.2.2")) {
            looper.enter("a");
            looper.reconnect().enter("b");
            assertThat(looper.reconnect().send(Wire.create("c")).next().refusal())
                    .startsWith("you create rooms too fast");
            assertThat(server.refusals("rooms_per_minute_per_address")).isEqualTo(1);
            assertThat(other.enter("c")).isEqualTo(3);
        }
        TestClient local = server.guest();
        assertThat(List.of("d", "e", "f")).map(local::enter).containsExactly(4L, 5L, 6L);
    }
}
