package citadel.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.system.Browser;
import citadel.system.PlayPage;
import citadel.system.TestServer;
import citadel.testing.OpenSsl;
import citadel.testing.Page;
import citadel.testing.RawHttp;
import citadel.testing.TestClient;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.tomlj.Toml;
import org.tomlj.TomlArray;

/** Runs deploy/nginx.conf in the real nginx, with only its ports and paths changed, and the manual's settings. */
@Integration
class NginxTest {
    private static final Path NGINX = Path.of("/usr/sbin/nginx");
    private static final String TOKEN = "sixteen-characters";

    @RegisterExtension
    final TestServer server = new TestServer();

    @TempDir
    Path folder;

    private Process nginx;
    private int port;
    private HttpClient client;

    @BeforeEach
    void start() throws Exception {
        assumeTrue(Files.isExecutable(NGINX), "nginx is not installed");
        OpenSsl ssl = new OpenSsl(folder).identity("a", OpenSsl.EC);
        client = HttpClient.newBuilder().sslContext(ssl.trusting("a.crt")).build();
        Path maps = Files.createDirectory(folder.resolve("maps"));
        Files.writeString(maps.resolve("floor.obj"), "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
        Toml.parse(Page.read("deployment.md").examples("toml").get(1))
                .dottedEntrySet()
                .forEach(key -> server.set(
                        key.getKey(), key.getValue() instanceof TomlArray list ? list.toJson() : key.getValue()));
        server.set("http.token", "'" + TOKEN + "'")
                .mapsFolder(maps, folder.resolve("cache"))
                .start();
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String site = Files.readString(Corpus.projectRoot().resolve("deploy/nginx.conf"))
                .replace(":7350;", ":" + server.httpAddress().getPort() + ";")
                .replace(":7352;", ":" + server.webSocketAddress().getPort() + ";")
                .replace("listen 443", "listen 127.0.0.1:" + port)
                .replace("/etc/citadel/tls/fullchain.pem", "a.crt")
                .replace("/etc/citadel/tls/privkey.pem", "a.key");
        ssl.write("nginx.conf", """
                daemon off; master_process off; pid nginx.pid;
                events {}
                http {
                    access_log off;
                    client_body_temp_path temp; proxy_temp_path temp;
                    fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
                    %s
                }
                """.formatted(site));
        nginx = new ProcessBuilder(NGINX.toString(), "-p", folder.toString(), "-c", "nginx.conf", "-e", "error.log")
                .start();
        await().ignoreExceptions().untilAsserted(() -> RawHttp.connect(port).close());
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (nginx != null) {
            nginx.destroyForcibly().waitFor();
        }
    }

    @Test
    void playersGetThroughAndTheServersOwnLimitsHold() throws Exception {
        try (TestClient player = new TestClient(URI.create("wss://127.0.0.1:" + port + "/ws"), client)) {
            assertThat(player.logIn().enter("a")).isEqualTo(1);
        }

        String batch = "{\"queries\": [{\"query\": \"reachable\", \"start\": [2, 0, 2], \"goal\": [7, 0, 7]}]}";
        String longest = batch + " ".repeat((2 << 20) - batch.length());
        assertThat(post("/v1/maps/floor/batch", TOKEN, longest))
                .startsWith("200")
                .contains("\"completed\":1");
        assertThat(post("/v1/maps/floor/batch", TOKEN, longest + " ")).startsWith("413 {\"error\":");
        assertThat(post("/v1/maps/floor/batch", "wrong", batch)).startsWith("401");
        // It is no form, which the server can say only once it has all of it.
        assertThat(post("/v1/previews/files", TOKEN, "x".repeat(8 << 20))).startsWith("400 {\"error\":");
        assertThat(announceUpload(TOKEN, (64 << 20) + 1)).contains(" 413 ", "longer than 67108864 bytes");
        assertThat(announceUpload("wrong", 64 << 20)).contains(" 401 ");
    }

    @Nested
    class InChromium {
        @RegisterExtension
        final Browser browser = new Browser();

        @Test
        void thePageAsksForTheTokenAndPlaysThroughTheProxyAlone() {
            List<String> sockets = new ArrayList<>();
            browser.profile().onPage(page -> page.onWebSocket(socket -> sockets.add(socket.url())));
            String address = "127.0.0.1:" + port;
            assertThat(browser.profile()
                            .request()
                            .get("https://" + address + "/play")
                            .status())
                    .isEqualTo(401);

            var page = PlayPage.open(browser, "https://:" + TOKEN + "@" + address + "/play");

            PlayPage.walkUntil(page, ", 0.0, .*} reported");
            PlayPage.walkUntil(page, ", [12]\\.\\d, ", "Space");
            assertThat(sockets).containsExactly("wss://" + address + "/ws");
        }
    }

    private String post(String path, String token, String body) throws Exception {
        HttpResponse<String> response = client.send(
                HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port + path))
                        .header("Authorization", "Bearer " + token)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return response.statusCode() + " " + response.body();
    }

    /** Sends the head alone, so an answer shows that nginx did not wait for the body. */
    private String announceUpload(String token, int bytes) throws Exception {
        try (var socket = client.sslContext().getSocketFactory().createSocket("127.0.0.1", port)) {
            socket.setSoTimeout(20_000);
            String head = """
                    POST /v1/previews/files HTTP/1.1\r
                    Host: game.example.com\r
                    Authorization: Bearer %s\r
                    Content-Length: %d\r
                    \r
                    """;
            socket.getOutputStream().write(head.formatted(token, bytes).getBytes(UTF_8));
            return new Scanner(socket.getInputStream(), UTF_8).useDelimiter("}").next();
        }
    }
}
