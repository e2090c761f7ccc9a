package citadel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.fixtures.Integration;
import citadel.testing.Banner;
import citadel.testing.Kinds;
import citadel.testing.Outcome;
import citadel.testing.TestClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server as a process of its own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Integration
class ServeCommandTest {
    @TempDir
    Path directory;

    private Process process;

    @AfterEach
    void killIfAlive() {
        process.destroyForcibly();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "there is no SIGTERM")
    void sigtermRunsTheEndHooksTellsTheClientsAndExitsWithZero() throws Exception {
        Files.writeString(directory.resolve("citadel.toml"), "runtime.deadline_ms = 20000");
        Files.writeString(Files.createDirectory(directory.resolve("game")).resolve("main.lua"), """
                citadel.on_match_ended(function(match) print("ended " .. match.termination_reason) end)
                citadel.on_leave(function(ctx) print("left " .. ctx.sender) end)
                """);
        launch("--bind", "127.0.0.1:0", "--ws-bind", "127.0.0.1:0");
        BufferedReader output = process.inputReader(UTF_8);
        URI address = Banner.awaitWebSocketUri(process);
        assertThat(output.readLine()).containsPattern("http://127.0.0.1:[1-9]\\d*/health");
        assertThat(output.readLine()).matches(" +Console +http://127.0.0.1:[1-9]\\d*/");
        assertThat(output.readLine()).matches(" +Play +http://127.0.0.1:[1-9]\\d*/play");
        assertThat(directory.resolve("maps")).isEmptyDirectory();

        try (TestClient client = new TestClient(address).logIn()) {
            client.enter("a");
            // Unlike Process.destroy, this leaves the output open.
            process.toHandle().destroy();
            assertThat(client.expect(Kinds.ROOM_CLOSED).id()).isEqualTo(1);
            assertThat(client.awaitClose()).startsWith("1001");
        }
        assertThat(output.lines().toList())
                .contains("  Logins     guests only")
                .endsWith("ended server_closed", "left 1");
        assertThat(process.waitFor()).isZero();
        assertThat(errors()).doesNotContain("WARN", "ERROR", "Exception");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "it needs setsid")
    void withNoTerminalSighupIsIgnored() throws Exception {
        ProcessBuilder builder = Outcome.classes(directory, "--bind", "127.0.0.1:0", "--ws-bind", "127.0.0.1:0");
        List<String> command = new ArrayList<>(List.of("setsid", "env", "--default-signal=HUP"));
        command.addAll(builder.command());
        process = builder.command(command)
                .redirectError(directory.resolve("errors.txt").toFile())
                .start();
        URI address = Banner.awaitWebSocketUri(process);

        new ProcessBuilder("sh", "-c", "kill -HUP " + process.pid()).start().waitFor();
        await().untilAsserted(() -> assertThat(errors()).contains("ignoring SIGHUP"));
        try (TestClient client = new TestClient(address).logIn()) {
            assertThat(client.enter("a")).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, tokens or guests", "true, tokens required"})
    void theBannerSaysWhoMayLogIn(boolean required, String logins) throws Exception {
        Files.writeString(
                directory.resolve("citadel.toml"),
                "[transport.auth]\nrequire_auth = " + required + "\njwt.secret = '" + "s".repeat(32) + "'");
        launch("--bind", "127.0.0.1:0", "--ws-bind", "127.0.0.1:0");
        assertThat(process.inputReader(UTF_8).lines().limit(9).toList())
                .endsWith("  Logins     " + logins, "  TLS        off");
    }

    @Test
    void aPortInUseIsNamedWithItsFlag() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            String address = "127.0.0.1:" + taken.getLocalPort();
            launch("serve", "--bind", "127.0.0.1:0", "--ws-bind", address);
            assertThat(process.waitFor()).isEqualTo(1);
            assertThat(process.getInputStream()).isEmpty();
            assertThat(errors())
                    .contains("error: cannot listen on " + address, "--ws-bind")
                    .doesNotContain("Exception");
        }
    }

    private void launch(String... arguments) throws IOException {
        process = Outcome.classes(directory, arguments)
                .redirectError(directory.resolve("errors.txt").toFile())
                .start();
    }

    private String errors() throws IOException {
        return Files.readString(directory.resolve("errors.txt"));
    }
}
