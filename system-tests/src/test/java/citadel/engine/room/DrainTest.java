package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.cli.Main;
import citadel.fixtures.Integration;
import citadel.system.Resumer;
import citadel.testing.Banner;
import citadel.testing.Kinds;
import citadel.testing.TestClient;
import citadel.testing.Wire;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real process and real signals. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs signals and GNU env")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Integration
class DrainTest {
    private static final int AN_HOUR_MS = 3_600_000;
    private static final String SCRIPT = """
            citadel.on_drain(function(seconds, room_id)
              if room_id then citadel.broadcast(100, math.ceil(seconds / 60) .. " minutes") end
            end)
            citadel.on_match_ended(function(match) print("ended " .. match.termination_reason) end)
            """;

    @TempDir
    Path directory;

    private final List<TestClient> clients = new ArrayList<>();
    private Process process;
    private BufferedReader output;
    private URI address;

    @AfterEach
    void killIfAlive() {
        clients.forEach(TestClient::close);
        process.destroyForcibly();
    }

    @Test
    void runningRoomsGoOnAndTheProcessEndsWithTheLast() throws Exception {
        launch(AN_HOUR_MS, SCRIPT);
        TestClient member = guest();
        member.enter("a");
        String token = Resumer.optIn(member);
        signal("TERM");
        assertThat(member.expect(100).text()).isEqualTo("60 minutes");

        TestClient latecomer = guest();
        assertThat(latecomer.send(Wire.create("b")).next().refusal()).isEqualTo("server is shutting down");
        assertThat(latecomer.enter("a")).isEqualTo(1);
        Resumer.resume(member, token);
        member.send(Wire.leave()).expect(Kinds.LEAVE);
        latecomer.send(Wire.leave()).expect(Kinds.LEAVE);

        assertThat(member.awaitClose()).isEqualTo("1001 server is shutting down");
        assertThat(printed()).containsExactly("ended final_departure");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void ctrlCOrASecondSigtermDoesNotWait(String last) throws Exception {
        launch(AN_HOUR_MS, SCRIPT);
        TestClient member = guest();
        member.enter("a");
        if (last.equals("TERM")) {
            signal("TERM");
            member.expect(100);
        }
        signal(last);

        assertThat(member.awaitClose()).startsWith("1001");
        assertThat(member.unread()).last().matches(frame -> frame.kind() == Kinds.ROOM_CLOSED);
        assertThat(printed()).containsExactly("ended server_closed");
    }

    @Test
    void whenTheTimeIsUpAHundredSlowEndHooksEachFinishOnceAndAHungOneIsCutOff() throws Exception {
        launch(300, """
                citadel.on_match_ended(function(match)
                  for i = 1, match.match_id % 25 == 0 and 1.5e7 or 3e5 do end
                  while match.name == "hung" do end
                  print("ended " .. match.name)
                end)
                """);
        guest().enter("hung");
        IntStream.range(0, 100).forEach(i -> guest().enter("room" + i));
        signal("TERM");

        for (int i = 0; i < clients.size(); i++) {
            assertThat(clients.get(i).expect(Kinds.ROOM_CLOSED).id()).isEqualTo(i + 1);
        }
        assertThat(printed())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 100).mapToObj(i -> "ended room" + i).toList());
        assertThat(directory.resolve("log"))
                .content()
                .containsOnlyOnce("main.lua:3:")
                .contains("time budget");
    }

    private void launch(int drainMillis, String script) throws IOException {
        Files.writeString(directory.resolve("main.lua"), script);
        Files.writeString(directory.resolve("citadel.toml"), """
                server.drain_ms = %d
                runtime = { scripts_dir = ".", deadline_ms = 2000 }
                http.bind = "127.0.0.1:0"
                transport.websocket.bind = "127.0.0.1:0"
                """.formatted(drainMillis));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // A build that runs in the background ignores SIGINT, and its children would too.
        process = new ProcessBuilder(
                        "env",
                        "--default-signal=INT",
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName())
                .directory(directory.toFile())
                .redirectError(directory.resolve("log").toFile())
                .start();
        output = process.inputReader(UTF_8);
        address = Banner.awaitWebSocketUri(process);
    }

    private TestClient guest() {
        TestClient client = new TestClient(address).logIn();
        clients.add(client);
        return client;
    }

    private void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** What the end hooks printed, once the process has ended well. */
    private List<String> printed() throws InterruptedException {
        List<String> lines =
                output.lines().filter(line -> line.startsWith("ended")).toList();
        assertThat(process.waitFor()).isZero();
        return lines;
    }
}
