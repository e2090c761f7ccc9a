package citadel.server.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import citadel.engine.settings.SyncSettings;
import citadel.server.logging.LogFormat;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void singleKeysWinOverTheFile(@TempDir Path temp) throws Exception {
        Path path = Files.writeString(temp.resolve("a.toml"), "limits.rooms = 5\nlimits.connections = 6");

        var loaded = SettingsLoader.load(path, Map.of("limits.rooms", 7, "http.allowed_hosts", List.of("A.b")));
        Settings settings = loaded.settings();

        assertThat(loaded.givenKeys())
                .containsExactlyInAnyOrder("limits.rooms", "limits.connections", "http.allowed_hosts");
        assertThat(settings.limits().rooms()).isEqualTo(7);
        assertThat(settings.limits().connections()).isEqualTo(6);
        assertThat(settings.http().allowedHosts()).containsExactly("a.b");
    }

    @Test
    void singleKeysAreCheckedLikeThoseOfAFile() {
        assertThatThrownBy(() -> SettingsLoader.load(null, Map.of("limits.roms", 7, "http.token", "short")))
                .hasMessage("""
                        set(http.token) is set, but must be 16 to 1024 ASCII characters with no spaces
                        unknown key limits.roms; did you mean limits.rooms?""");
    }

    @Test
    void transformSyncRoundsItsRateToWholeSteps() throws ConfigException {
        SyncSettings sync = Settings.parse("""
                        [transport.transform_sync]
                        sim_hz = 50
                        send_rate_hz = 20
                        predicted_authoritative_archetypes = [2, 9]
                        """).engine().sync();

        assertThat(sync.snapshotPeriod()).hasMillis(60);
        assertThat(sync.predictedArchetypes()).containsExactlyInAnyOrder(2, 9);
        assertThat(Settings.parse("transport.transform_sync = { sim_hz = 0, send_rate_hz = 0 }")
                        .engine()
                        .sync()
                        .snapshotPeriod())
                .hasSeconds(1);
        assertThatThrownBy(() -> Settings.parse("transport.transform_sync.predicted_authoritative_archetypes = [-1]"))
                .hasMessageContaining("a list of whole numbers from 0 to 65535");
    }

    @Test
    void aRustCitadelFileWorksUnchanged() throws Exception {
        Settings settings = Settings.parse(rustFile());

        assertThat(settings.server().nodeId()).isEqualTo("citadel-1");
        assertThat(settings.logging().format()).isEqualTo(LogFormat.JSON);
        assertThat(settings.engine().requireScript()).isTrue();
        assertThat(settings.engine().deadline()).hasMillis(250);
        assertThat(settings.engine().tickHz()).isZero();
        assertThat(settings.transport().auth().handshakeTimeout()).hasMillis(1);
        assertThat(settings.transport().websocket())
                .isEqualTo(new Settings.WebSocket(
                        true,
                        new InetSocketAddress("0.0.0.0", 7452),
                        256,
                        Duration.ofSeconds(10),
                        Duration.ofSeconds(30),
                        null));
        assertThat(settings.ignoredKeys())
                .contains("database", "storage.indexes", "runtime.capabilities", "transport.quic")
                .noneMatch(key -> key.startsWith("transport.tls"));
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsChangeNothing() throws Exception {
        Path file = Files.writeString(
                folder.resolve("citadel.toml"), "\uFEFF" + rustFile().replace("\n", "\r\n"));

        assertThat(SettingsLoader.load(file, Map.of(), Map.of())).isEqualTo(Settings.parse(rustFile()));
    }

    @Test
    void reportsEveryProblemInLineOrder() {
        assertThat(problems("""
                        [runtime]
                        tick_hz = "fast"
                        map_dir = "levels"
                        [loging]
                        level = "info"
                        [http]
                        bind = 7350
                        """))
                .containsExactly(
                        "citadel.toml:2: runtime.tick_hz is \"fast\", but must be a whole number from 0 to 1000",
                        "citadel.toml:3: unknown key runtime.map_dir; did you mean runtime.maps_dir?",
                        "citadel.toml:4: unknown table loging; did you mean logging?",
                        "citadel.toml:7: http.bind is 7350, but must be ip:port or [ipv6]:port");
    }

    @ParameterizedTest
    @CsvSource({
        "maps_dir, runtime.maps_dir",
        "server.tick_hz, runtime.tick_hz",
        "runtime.tick-hz, runtime.tick_hz",
        "Runtime.tick_hz, runtime",
        "websocket.bind, transport.websocket",
        "transport.websockets.bind, transport.websocket",
        "transport.auth.requireauth, transport.auth.require_auth",
        "http.tls.certificate, http.tls.certificate_file",
        "transport.websocket.port, transport.websocket.bind",
        "'\"runtime.tick_hz\"', runtime.tick_hz"
    })
    void suggestsTheNearestName(String typed, String meant) {
        assertThat(problems(typed + " = 1")).singleElement().asString().endsWith("did you mean " + meant + "?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "transport.auth.require_auth = true",
                "transport.auth.require_auth = 'false'",
                "transport.auth.allow_guests = false",
                "http.tls.certificate_file = 'cert.pem'",
                "http.tls.private_key_file = 'key.pem'",
                "transport.tls.certificate_file = 'cert.pem'",
                "transport.tls.private_key_file = 'key.pem'",
                "runtime.language = 'python'",
                "runtime.language = 'js'",
                "runtime.lua_execution_mode = 'trusted'",
                "runtime.adapter = 'external-worker'",
                "runtime.tier = 'hardened'",
                "runtime.deadline_ms = 0",
                "runtime.tick_hz = -1",
                "runtime.tick_hz = 20.5",
                "runtime.maps_dir = ' '",
                "runtime.enabled = 1",
                "runtime = 5",
                "server.node_id = ''",
                "logging.level = 'loud'",
                "logging.format = 'xml'",
                "transport.websocket.heartbeat_timeout_ms = 0",
                "http.bind = '127.0.0.1'",
                "http.bind = '127.0.0.1:65536'",
                "http.bind = '256.0.0.1:80'",
                "http.bind = 'game-server:80'",
                "http.bind = '[1:2]:80'",
                "http.bind = '[abc]:80'"
            })
    void refusesAValueAndNamesItsKey(String line) {
        String key = line.substring(0, line.indexOf(' '));

        assertThat(problems(line)).singleElement().asString().startsWith("citadel.toml:1: " + key + " is ");
    }

    @Test
    void whatIsSwitchedOffIsNotExamined() throws ConfigException {
        Settings settings = Settings.parse("""
                runtime = { enabled = false, language = "python" }
                transport.websocket = { enabled = false, bind = "" }
                """);

        assertThat(settings.runtime().enabled()).isFalse();
        assertThat(settings.transport().websocket().enabled()).isFalse();
        assertThat(problems("runtime = { enabled = false, require_script = true }"))
                .singleElement()
                .asString()
                .contains("require_script");
    }

    @ParameterizedTest
    @CsvSource({"0.0.0.0:0, 0.0.0.0:0", "localhost:80, 127.0.0.1:80", "[::1]:65535, [0:0:0:0:0:0:0:1]:65535"})
    void readsAddresses(String typed, String meant) throws ConfigException {
        assertThat(Addresses.format(
                        Settings.parse("http.bind = '" + typed + "'").http().bind()))
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource({"tick_hz = 20, 25", "tick_hz = 1, 50", "tick_hz = 1000, 1", "tick_deadline_ms = 70, 70"})
    void theTickDeadlineIsHalfATickUnlessSet(String line, long milliseconds) throws ConfigException {
        assertThat(Settings.parse("runtime." + line).engine().tickDeadline()).hasMillis(milliseconds);
    }

    @Test
    void badSyntaxGivesItsLine() {
        assertThat(problems("[http]\nbind = \"127.0.0.1:1\n").get(0)).startsWith("citadel.toml:2: not valid TOML");
        assertThat(problems("[http]\n[http]\n").get(0)).startsWith("citadel.toml:2: not valid TOML");
    }

    @Test
    void absurdFilesGetShortAnswers() throws IOException {
        assertThat(problems("a = " + "[".repeat(100_000))).isNotEmpty();
        assertThat(problems("a" + ".a".repeat(100_000) + " = 1")).isNotEmpty();
        assertThat(problems(
                        IntStream.range(0, 1000).mapToObj(i -> "k" + i + "=1\n").collect(Collectors.joining())))
                .hasSize(51);
        Path large = Files.writeString(folder.resolve("large.toml"), "#".repeat((1 << 20) + 1));
        assertThatThrownBy(() -> SettingsLoader.load(large, Map.of(), Map.of())).hasMessageContaining("1 MiB");
    }

    @Test
    void aFileThatCannotBeReadSaysWhy() throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.toml"), "[http]", UTF_16);
        Path absent = folder.resolve("absent.toml");

        assertThatThrownBy(() -> SettingsLoader.load(wide, Map.of(), Map.of()))
                .hasMessageContaining("save it as UTF-8");
        assertThatThrownBy(() -> SettingsLoader.load(absent, Map.of(), Map.of()))
                .hasMessage(absent + ": cannot be read: no such file or folder");
    }

    @Test
    void flagsBeatTheEnvironmentWhichBeatsTheFile() throws Exception {
        Path file = Files.writeString(folder.resolve("citadel.toml"), """
                server.node_id = "file"
                http.bind = "127.0.0.1:1"
                logging.level = "error"
                """);
        Settings settings = SettingsLoader.load(
                file,
                Map.of("CITADEL_NODE_ID", "variable", "CITADEL_HTTP_BIND", "127.0.0.1:2", "CITADEL_LOG_LEVEL", ""),
                Map.of(Shortcut.NODE_ID, "flag"));

        assertThat(settings.server().nodeId()).isEqualTo("flag");
        assertThat(settings.http().bind().getPort()).isEqualTo(2);
        assertThat(settings.logging().level().text()).isEqualTo("error");
    }

    @Test
    void aBadFlagOrVariableIsNamed() {
        assertThatThrownBy(() ->
                        SettingsLoader.load(null, Map.of("CITADEL_HTTP_BIND", "80"), Map.of(Shortcut.WS_BIND, "81")))
                .hasMessageContaining("CITADEL_HTTP_BIND is \"80\"")
                .hasMessageContaining("--ws-bind is \"81\"");
    }

    @Test
    void theFileInTheDirectoryComesBeforeTheOneUnderConfig() throws IOException {
        assertThat(SettingsLoader.findFile(folder)).isNull();
        Path nested =
                Files.createFile(Files.createDirectory(folder.resolve("config")).resolve("citadel.toml"));
        assertThat(SettingsLoader.findFile(folder)).isEqualTo(nested);
        Path top = Files.createFile(folder.resolve("citadel.toml"));
        assertThat(SettingsLoader.findFile(folder)).isEqualTo(top);
    }

    @ParameterizedTest
    @ValueSource(strings = {"main.py", "main.js"})
    void aScriptInAnotherLanguageIsRefusedUntilItIsPorted(String name) throws Exception {
        Map<Shortcut, String> flags = Map.of(Shortcut.SCRIPTS_DIR, folder.toString());
        Files.createFile(folder.resolve(name));
        assertThatThrownBy(() -> SettingsLoader.load(null, Map.of(), flags))
                .hasMessageContaining(name + ": this server runs only Lua");

        Files.createFile(folder.resolve("main.lua"));
        assertThat(SettingsLoader.load(null, Map.of(), flags).runtime().scriptsDir())
                .isEqualTo(folder);
    }

    private static List<String> problems(String toml) {
        return catchThrowableOfType(ConfigException.class, () -> Settings.parse(toml))
                .problems();
    }

    private static String rustFile() throws IOException {
        try (InputStream in = SettingsTest.class.getResourceAsStream("rust-citadel.toml")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
