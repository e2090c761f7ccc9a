package citadel.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.system.TestServer;
import citadel.testing.OpenSsl;
import citadel.testing.RawHttp;
import citadel.testing.TestClient;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Integration
class TlsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @RegisterExtension
    final TestServer server = new TestServer();

    private OpenSsl ssl;

    @BeforeEach
    void makeAnIdentity(@TempDir Path folder) throws Exception {
        ssl = new OpenSsl(folder).identity("a", OpenSsl.EC);
    }

    @ParameterizedTest
    @CsvSource({
        "rsa:2048, pkey, BEGIN PRIVATE KEY",
        "rsa:2048, pkey -traditional, BEGIN RSA PRIVATE KEY",
        OpenSsl.EC + ", pkey, BEGIN PRIVATE KEY",
        OpenSsl.EC + ", ec, BEGIN EC PRIVATE KEY",
        OpenSsl.EC + ", ec -no_public, BEGIN EC PRIVATE KEY",
        "ed25519, pkey, BEGIN PRIVATE KEY"
    })
    void servesBothPortsWithEveryFormOfKey(String kind, String conversion, String label) throws Exception {
        ssl.identity("b", kind).run(conversion + " -in b.key -out form.key");
        assertThat(ssl.read("form.key")).contains(label);
        start("b.crt", "form.key");

        assertServes("b.crt");
    }

    @Test
    void takesOneUntidyFileWithTheChainOutOfOrder() throws Exception {
        String issue = "req -x509 -nodes -days 2 -newkey " + OpenSsl.EC;
        ssl.run(issue + " -subj /CN=middle -CA a.crt -CAkey a.key -keyout middle.key -out middle.crt")
                .run("ecparam -name prime256v1 -genkey -out leaf.key")
                .run("req -x509 -days 2 -key leaf.key -subj /CN=leaf -CA middle.crt -CAkey middle.key -out leaf.crt"
                        + " -addext subjectAltName=IP:127.0.0.1");
        String all = ssl.read("middle.crt").strip() + ssl.read("leaf.crt") + "Bag Attributes\n"
                + ssl.read("leaf.key").indent(2) + ssl.read("middle.crt");
        ssl.write("all.pem", "\uFEFF" + all.replace("\n", "\r\n"));
        start("all.pem", "all.pem");

        assertServes("a.crt");
        for (String version : new String[] {"-tls1_2", "-tls1_3"}) {
            ssl.run("s_client -verify_return_error -CAfile a.crt " + version + " -connect 127.0.0.1:"
                    + server.webSocketAddress().getPort());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256, is not the key of the certificate for CN=a",
        "genpkey -algorithm ed25519, is not the key of the certificate for CN=a",
        "ecparam -name secp256k1 -genkey, a kind of key that Java cannot use",
        "pkey -in a.key -aes128 -passout pass:word, encrypted",
        "ec -in a.key -aes128 -passout pass:word, encrypted",
        "pkey -in a.key -outform DER, holds no private key",
        "x509 -in a.crt, holds no private key"
    })
    void aWrongKeyStopsStartUp(String command, String message) throws Exception {
        ssl.run(command + " -out wrong.key");

        assertThatThrownBy(() -> start("a.crt", "wrong.key"))
                .hasMessageContainingAll("wrong.key (transport.tls.private_key_file)", message);
    }

    @Test
    void aRenewalIsPickedUpOnceBothFilesMatchAndOpenConnectionsCarryOn() throws Exception {
        ssl.identity("b", OpenSsl.EC).write("live.crt", ssl.read("a.crt"));
        start("live.crt", "a.key");
        SSLContext both = ssl.trusting("a.crt", "b.crt");
        try (TestClient early = guest(both)) {
            ssl.write("live.crt", ssl.read("b.crt"));
            await().atMost(PATIENCE).until(() -> server.log().contains("keeping the TLS certificate"));
            assertServes("a.crt");

            ssl.write("a.key", ssl.read("b.key"));
            await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> assertServes("b.crt"));
            assertThat(early.enter("later")).isPositive();
        }
        assertThat(server.metric("citadel_certificate_expiry_seconds{table=\"http.tls\"}"))
                .isCloseTo((double) Instant.now().plus(Duration.ofDays(2)).getEpochSecond(), Offset.offset(600.0));
    }

    @Test
    void framesOfManyRecordsPassWholeBothWays() throws Exception {
        server.script("citadel.on_rpc('echo', function(ctx, text) return text end)");
        start("a.crt", "a.key");
        String text = "0123456789".repeat(100_000);

        try (TestClient client = guest(ssl.trusting("a.crt"))) {
            assertThat(client.rpc("echo", text).equals(text)).isTrue();
        }
    }

    @Test
    void silentAndPlainClientsAreDroppedQuietly() throws Exception {
        server.set("transport.auth.handshake_timeout_ms", 300);
        start("a.crt", "a.key");

        try (Socket silent = RawHttp.connect(server.webSocketAddress().getPort())) {
            silent.getInputStream().readAllBytes();
        }
        assertThat(RawHttp.get(server.httpAddress().getPort(), "/health")).doesNotContain("healthy");
        await().atMost(PATIENCE).until(() -> server.refusals("tls_handshake") == 2);
        assertThat(server.log()).doesNotContain("WARN", "ERROR");
    }

    @Test
    void aClientCannotRenegotiate() throws Exception {
        start("a.crt", "a.key");
        try (SSLSocket socket = (SSLSocket) ssl.trusting("a.crt")
                .getSocketFactory()
                .createSocket(
                        server.httpAddress().getAddress(), server.httpAddress().getPort())) {
            socket.setEnabledProtocols(new String[] {"TLSv1.2"});
            socket.setSoTimeout(20_000);
            socket.startHandshake();

            assertThatThrownBy(() -> {
                        socket.startHandshake();
                        socket.getInputStream().readAllBytes();
                    })
                    .isInstanceOf(SSLHandshakeException.class)
                    .hasMessage("Remote host terminated the handshake");
        }
    }

    private void start(String certificate, String key) {
        for (String table : new String[] {"transport.tls", "http.tls"}) {
            server.set(table + ".certificate_file", ssl.toml(certificate))
                    .set(table + ".private_key_file", ssl.toml(key));
        }
        server.start();
    }

    private void assertServes(String trusted) throws Exception {
        SSLContext trust = ssl.trusting(trusted);
        URI health = URI.create("https://127.0.0.1:" + server.httpAddress().getPort() + "/health");
        assertThat(client(trust)
                        .send(HttpRequest.newBuilder(health).build(), HttpResponse.BodyHandlers.ofString())
                        .body())
                .contains("\"healthy\"");
        try (TestClient client = guest(trust)) {
            assertThat(client.enter("a")).isPositive();
        }
    }

    private TestClient guest(SSLContext trust) {
        URI address = URI.create("wss://127.0.0.1:" + server.webSocketAddress().getPort() + "/");
        return new TestClient(address, client(trust)).logIn();
    }

    private static HttpClient client(SSLContext trust) {
        return HttpClient.newBuilder().sslContext(trust).build();
    }
}
