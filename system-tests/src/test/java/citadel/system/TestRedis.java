package citadel.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import citadel.server.config.ClusterSettings;
import citadel.server.config.ConfigException;
import citadel.server.config.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A real {@code redis-server} on a free port, which it keeps across restarts. Without the program, tests skip.
 *
 * <p>Nodes log in as a user with the rights that the manual asks for. {@link #command} runs as the default user, who
 * has them all.
 */
public final class TestRedis implements AutoCloseable {
    public static final String LOGIN = "node:word";

    private static final List<String> USER = List.of("--user", "node", "on", ">word", "~*", "+@all", "-@dangerous");

    private final Path folder;
    private final List<String> options;
    private int port;
    private Process process;

    private TestRedis(List<String> options) throws IOException {
        this.folder = Files.createTempDirectory("redis");
        this.options = options;
    }

    /** Starts one with further options, such as {@code "--requirepass", "word"}. */
    public static TestRedis start(String... options) {
        try {
            TestRedis redis = new TestRedis(List.of(options));
            // Another test can take the port between our look and the server's start.
            for (int tries = 0; tries < 3; tries++) {
                redis.port = freePort();
                if (redis.launch()) {
                    return redis;
                }
            }
            throw new AssertionError("redis-server does not start");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public int port() {
        return port;
    }

    public String url() {
        return url(port);
    }

    /** For a proxy in front of such a server. */
    public static String url(int port) {
        return "redis://" + LOGIN + "@127.0.0.1:" + port;
    }

    /** The settings of a node of the cluster with that name. Tests that share a server use different names. */
    public ClusterSettings settings(String name, int leaseMillis) {
        return settings(url(), name, leaseMillis);
    }

    public static ClusterSettings settings(String url, String name, int leaseMillis) {
        try {
            return Settings.parse(
                            "[cluster]\nredis_url = '%s'\nname = '%s'\nlease_ms = %d".formatted(url, name, leaseMillis))
                    .cluster();
        } catch (ConfigException e) {
            throw new AssertionError(e);
        }
    }

    /** What {@code redis-cli} prints for a command, without the last line break. */
    public String command(String... words) {
        List<String> command = new ArrayList<>(List.of("redis-cli", "-p", String.valueOf(port)));
        command.addAll(List.of(words));
        return run(command);
    }

    /** Kills the server, which saves nothing. */
    public void stop() {
        process.destroyForcibly().onExit().join();
    }

    /** Starts the server again with no data, killing it first if it runs. */
    public void restartEmpty() {
        stop();
        snapshotFile().toFile().delete();
        restartFromSnapshot();
    }

    /** Saves the data as it is now, for {@link #restartFromSnapshot}. */
    public void snapshot() {
        assertThat(command("SAVE")).isEqualTo("OK");
    }

    /** Starts the server again with the data of an RDB file. */
    public void restartFrom(byte[] snapshot) throws IOException {
        Files.write(snapshotFile(), snapshot);
        restartFromSnapshot();
    }

    /** Goes back to the {@link #snapshot} but keeps connections and scripts, as a failover behind a proxy can. */
    public void rollBack() {
        assertThat(command("DEBUG", "RELOAD", "NOSAVE")).isEqualTo("OK");
    }

    public void restartFromSnapshot() {
        stop();
        assertThat(launch()).as("redis-server starts again").isTrue();
    }

    /** Freezes the process: connections stay open, and nothing is answered until {@link #resume}. */
    public void pause() {
        signal("STOP");
    }

    public void resume() {
        signal("CONT");
    }

    @Override
    public void close() {
        stop();
        snapshotFile().toFile().delete();
        folder.toFile().delete();
    }

    private Path snapshotFile() {
        return folder.resolve("dump.rdb");
    }

    private void signal(String name) {
        assertThat(run(List.of("sh", "-c", "kill -" + name + " " + process.pid())))
                .isEmpty();
    }

    private boolean launch() {
        List<String> command = new ArrayList<>(List.of("redis-server", "--bind", "127.0.0.1", "--save", ""));
        command.addAll(List.of("--port", String.valueOf(port), "--dir", folder.toString()));
        command.addAll(List.of("--enable-debug-command", "local"));
        command.addAll(USER);
        command.addAll(options);
        try {
            process = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException e) {
            folder.toFile().delete();
            return abort("redis-server is not installed");
        }
        // Redis ignores SIGPIPE, so its log can be closed once it is ready.
        try (BufferedReader log = process.inputReader(UTF_8)) {
            return log.lines().anyMatch(line -> line.contains("Ready to accept connections"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String run(List<String> command) {
        try {
            Process child =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            return new String(child.getInputStream().readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
