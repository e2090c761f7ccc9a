package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.testing.Kinds;
import citadel.testing.OpenSsl;
import citadel.testing.Outcome;
import citadel.testing.Page;
import citadel.testing.RawHttp;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a log collector, a probe and Prometheus see of a real process. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "there is no SIGTERM")
@Integration
class ServeOutputTest {
    private static final String SECRET = "Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9Zq9";
    private static final String HTTP_TOKEN = "Xw7Xw7Xw7Xw7Xw7Xw7";
    private static final String BEARER = "Authorization: Bearer " + HTTP_TOKEN;
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void killIfAlive() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    @Test
    void everyLineIsJsonAndNoneHoldsASecretEvenAtTrace() throws Exception {
        prepare("logging.level = 'trace,io.netty=trace'", """
                citadel.on_rpc("say", function(ctx, text) print(text) return "" end)
                """);
        Path errors = folder.resolve("errors.txt");
        process = citadel().redirectError(errors.toFile()).start();
        BufferedReader output = process.inputReader(UTF_8);
        JsonNode banner = JSON.readTree(output.readLine()).get("fields");
        String token = mintAsInTheManual();
        try (TestClient user = connect(banner);
                TestClient stranger = connect(banner)) {
            assertThat(user.send(Wire.frame(Kinds.LOGIN, token))
                            .expect(Kinds.LOGIN_RESULT)
                            .textFrom(1))
                    .isEqualTo("alice");
            user.rpc("say", "a\n\"é\"");
            assertThat(stranger.send(Wire.frame(Kinds.LOGIN, "x" + token))
                            .expect(Kinds.LOGIN_RESULT)
                            .hex())
                    .isEqualTo("0200");
        }
        int port = httpPort(banner);
        assertThat(RawHttp.get(port, "/metrics", BEARER + "x")).startsWith("HTTP/1.1 401");
        assertThat(RawHttp.get(port, "/metrics", BEARER.replace(":", ""))).startsWith("HTTP/1.1 400");
        String scrape = RawHttp.get(port, "/metrics", BEARER);
        process.toHandle().destroy();

        List<String> lines = new ArrayList<>(output.lines().toList());
        assertThat(process.waitFor()).isZero();
        assertThat(lines).hasSize(1);
        assertThat(JSON.readTree(lines.get(0)).at("/fields/message").asText()).isEqualTo("a\n\"é\"");
        lines.addAll(Files.readAllLines(errors));
        assertThat(lines).anyMatch(line -> line.contains("DEBUG")).anyMatch(line -> line.contains("\"stopped\""));
        for (String line : lines) {
            assertThat(JSON.readTree(line).fieldNames())
                    .toIterable()
                    .containsExactly("timestamp", "level", "fields", "target");
        }
        assertThat(lines + scrape)
                .contains("citadel_refusals_total")
                .doesNotContain("Zq9Zq9", "Xw7Xw7")
                .doesNotContain(token.split("\\.", -1));
    }

    @Test
    void aFailedStartIsJsonTooAtAnyLevel() throws Exception {
        prepare("logging.level = 'off'", "this is not Lua");
        process = citadel().start();

        JsonNode line = JSON.readTree(process.getErrorStream());
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(line.get("level").asText()).isEqualTo("ERROR");
        assertThat(line.at("/fields/message").asText()).contains("main.lua");
    }

    @Test
    void streamsThatNobodyReadsStopNeitherRoomsNorTheExit() throws Exception {
        prepare("limits.script_log_bytes_per_second = 100_000_000", """
                citadel.on_rpc("shout", function()
                  local line = string.rep("x", 10000)
                  for i = 1, 1000 do print(line) end
                  for i = 1, 50 do citadel.log(i .. line) end
                  return "done"
                end)
                """);
        process = citadel().start();
        JsonNode banner = JSON.readTree(process.inputReader(UTF_8).readLine()).get("fields");
        try (TestClient client = connect(banner).logIn()) {
            client.enter("a");
            assertThat(client.rpc("shout", "")).isEqualTo("done");
        }

        assertThat(RawHttp.get(httpPort(banner), "/metrics", BEARER))
                .containsPattern("citadel_log_dropped_lines_total\\{stream=\"stdout\"} [1-9]");
        process.toHandle().destroy();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void droppedLinesAreCountedWhileTheServerIsStillStarting() throws Exception {
        prepare("", "while true do end");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        process = citadel("--bind", "127.0.0.1:" + port).start();

        String scrape = await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> RawHttp.get(port, "/metrics", BEARER), answer -> answer.startsWith("HTTP/1.1 200"));

        assertThat(scrape).contains("citadel_log_dropped_lines_total{stream=\"stderr\"} 0");
    }

    @Test
    void theManualListsWhatIsScraped() throws Exception {
        new OpenSsl(folder).identity("a", OpenSsl.EC);
        prepare("transport.tls = { certificate_file = 'a.crt', private_key_file = 'a.key' }", "");
        process = citadel().start();
        JsonNode banner = JSON.readTree(process.inputReader(UTF_8).readLine()).get("fields");
        String scrape = RawHttp.get(httpPort(banner), "/metrics", BEARER);
        String page = Page.read("metrics.md").text().split("## In a cluster", -1)[0];
        String reasons = page.substring(page.indexOf("### Refusals"));

        assertThat(banner.get("websocket").asText()).startsWith("wss://");
        assertThat(scrape).contains("content-type: text/plain; version=0.0.4");
        // Micrometer adds a gauge of the recent maximum to every timer.
        assertThat(find("# TYPE (citadel_\\w+(?<!_seconds_max) \\w+)", scrape))
                .containsExactlyInAnyOrderElementsOf(find("(?m)^\\| (`citadel_.*?\\| \\w+) \\|", page)
                        .flatMap(row ->
                                find("`(citadel_\\w+)", row).map(name -> name + row.substring(row.lastIndexOf(' '))))
                        .toList());
        List<String> listed = find("(?m)^\\| (`.*?) \\|", reasons)
                .skip(1)
                .flatMap(cell -> find("`(\\w+)`", cell))
                .toList();
        String limits = Page.read("limits.md").text();
        assertThat(find("citadel_refusals_total\\{reason=\"(\\w+)", scrape))
                .containsAll(listed)
                .allMatch(reason -> listed.contains(reason) || limits.contains("| `limits." + reason + "`"));
        assertThat(find("`((?:jvm|process)_\\w+)`", page))
                .isNotEmpty()
                .allMatch(name -> scrape.contains("# TYPE " + name + " "));
    }

    private static Stream<String> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }

    private String mintAsInTheManual() throws Exception {
        String example = Page.read("access.md").examples("sh").get(0);
        String[] arguments =
                find("\\./citadel (.*)", example).findFirst().orElseThrow().split(" ", -1);
        Process minting = citadel(arguments)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return new String(minting.getInputStream().readAllBytes(), UTF_8).strip();
    }

    private static TestClient connect(JsonNode banner) {
        return new TestClient(URI.create(banner.get("websocket").asText()));
    }

    private static int httpPort(JsonNode banner) {
        return URI.create(banner.get("http").asText()).getPort();
    }

    private void prepare(String settings, String script) throws IOException {
        Files.writeString(folder.resolve("citadel.toml"), """
                logging.format = "json"
                http.bind = "127.0.0.1:0"
                transport.websocket.bind = "127.0.0.1:0"
                runtime.deadline_ms = 20000
                server.drain_ms = 0
                """ + settings);
        Files.writeString(Files.createDirectory(folder.resolve("game")).resolve("main.lua"), script);
    }

    private ProcessBuilder citadel(String... arguments) {
        ProcessBuilder builder = Outcome.classes(folder, arguments);
        builder.environment().keySet().removeIf(name -> name.startsWith("CITADEL_") || name.endsWith("_OPTIONS"));
        builder.environment().put("CITADEL_JWT_SECRET", SECRET);
        builder.environment().put("CITADEL_HTTP_TOKEN", HTTP_TOKEN);
        return builder;
    }
}
