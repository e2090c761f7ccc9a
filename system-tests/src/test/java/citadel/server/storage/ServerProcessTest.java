package citadel.server.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import citadel.fixtures.Integration;
import citadel.fixtures.Pages;
import citadel.testing.Banner;
import citadel.testing.Outcome;
import citadel.testing.TestClient;
import citadel.testing.TestPostgres;
import citadel.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The database of a server that runs in a process of its own, and is killed or runs out of disk. */
@Integration
class ServerProcessTest {
    private static final int WRITERS = 8;
    private static final String SCRIPT = """
            local db = citadel.db
            citadel.on_message(100, function(ctx, name)
              for n = 1, math.maxinteger do
                local key = name .. ":" .. n
                if n % 3 == 0 then
                  db.put(key, 1)
                elseif n % 3 == 1 then
                  db.add(key, 1)
                else
                  db.update({key, "copy:" .. key}, function() return {[key] = 1, ["copy:" .. key] = 1} end)
                end
                citadel.send(ctx.sender, 101, key)
              end
            end)
            citadel.on_rpc("fill", function(_, key)
              return select(2, pcall(db.put, key, ("x"):rep(200000))) or "written"
            end)
            citadel.on_rpc("size", function(_, key) return tostring(#(db.get(key) or "")) end)
            """;

    @TempDir
    Path folder;

    private Process server;

    @AfterEach
    void kill() {
        if (server != null) {
            // On Linux this is SIGKILL.
            server.destroyForcibly().onExit().join();
        }
    }

    private void configure(String settings) throws IOException {
        Pages.write(folder.resolve("game/main.lua"), SCRIPT);
        Pages.write(folder.resolve("citadel.toml"), """
                http.bind = "127.0.0.1:0"
                transport.websocket.bind = "127.0.0.1:0"
                runtime.deadline_ms = 20000
                storage.timeout_ms = 60000
                """ + settings);
    }

    private ProcessBuilder citadel(String... arguments) throws IOException {
        ProcessBuilder builder = Outcome.classes(folder, arguments);
        builder.environment().keySet().removeIf(name -> name.startsWith("CITADEL_"));
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.command().add(1, "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")));
        return builder.redirectError(
                ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()));
    }

    private TestClient start(ProcessBuilder builder) throws IOException {
        server = builder.start();
        return new TestClient(Banner.awaitWebSocketUri(server)).logIn();
    }

    @Test
    void twentyKillsLoseNoWriteThatSqliteHasAcknowledged() throws Exception {
        configure("runtime.data_dir = 'données du jeu?#'");

        killWhileWriting(20);

        assertThat(folder.resolve("tmp").toFile().list())
                .as("copies of the native library")
                .isEmpty();
    }

    @Test
    void killsLoseNoWriteThatPostgresHasAcknowledged() throws Exception {
        try (TestPostgres postgres = TestPostgres.start()) {
            configure("storage.url = '" + postgres.newDatabase() + "'");

            killWhileWriting(5);
        }
    }

    private void killWhileWriting(int kills) throws Exception {
        Random random = new Random(1);
        Set<String> acknowledged = new HashSet<>();
        for (int round = 0; round < kills; round++) {
            try (TestClient client = start(citadel("serve"))) {
                client.enter("room");
                for (int writer = 0; writer < WRITERS; writer++) {
                    client.send(Wire.frame(100, round + "-" + writer));
                }
                for (int left = 1 + random.nextInt(400); left > 0; left--) {
                    acknowledged.add(client.expect(101).text());
                }
                kill();
                assertThat(server.exitValue()).isEqualTo(128 + 9);
                client.awaitClose();
                client.unread().forEach(late -> acknowledged.add(late.text()));
            }
        }

        Set<String> stored = Pattern.compile("\"key\":\"(.*)\",\"value\":1}")
                .matcher(Outcome.ofProcess(citadel("db", "export", "-"))
                        .succeeded()
                        .out())
                .results()
                .map(entry -> entry.group(1))
                .collect(Collectors.toSet());
        assertThat(acknowledged).hasSizeGreaterThan(50 * kills).allMatch(stored::contains);
        // No update of two keys was cut in half.
        assertThat(stored.stream()
                        .filter(key -> key.startsWith("copy:"))
                        .map(key -> key.substring(5))
                        .collect(Collectors.toSet()))
                .isEqualTo(stored.stream()
                        .filter(key -> !key.startsWith("copy:")
                                && Integer.parseInt(key.substring(key.indexOf(':') + 1)) % 3 == 2)
                        .collect(Collectors.toSet()));
        assertThat(Files.readString(folder.resolve("log"))).doesNotContain("ERROR");
    }

    /** In a mount namespace of its own, the server has a disk of 6 MiB and a temporary folder that is noexec. */
    @Test
    void aFullDiskFailsWritesForCertainUntilThereIsSpaceAgain() throws Exception {
        List<String> namespace = List.of("unshare", "--map-root-user", "--mount");
        String probe = String.join(" ", namespace) + " mount -t tmpfs none .";
        assumeTrue(Outcome.ofProcess(new ProcessBuilder("sh", "-c", probe).directory(folder.toFile()))
                        .exitCode()
                == 0);
        configure("");
        ProcessBuilder builder = citadel("serve");
        builder.command().addAll(0, List.of("sh", "-c", """
                mkdir storage && mount -t tmpfs -o size=6m none storage && mount -t tmpfs -o noexec none tmp &&
                head -c 3M /dev/zero > storage/ballast && exec "$@"
                """, "sh"));
        builder.command().addAll(0, namespace);

        try (TestClient client = start(builder)) {
            int written = 0;
            String reply = client.rpc("fill", "k0");
            while (reply.equals("written")) {
                written++;
                reply = client.rpc("fill", "k" + written);
            }

            assertThat(reply).endsWith("db.put failed: the database's disk is full; nothing was written");
            assertThat(written).isBetween(1, 30);
            assertThat(client.rpc("size", "k0")).isEqualTo("200000");
            assertThat(client.rpc("size", "k" + written)).isEqualTo("0");
            Files.delete(Path.of("/proc/" + server.pid() + "/cwd/storage/ballast"));
            assertThat(client.rpc("fill", "later")).isEqualTo("written");
        }
    }
}
