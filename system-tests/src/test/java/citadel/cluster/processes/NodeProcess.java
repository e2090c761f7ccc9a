package citadel.cluster.processes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import citadel.system.ApiClient;
import citadel.testing.RawHttp;
import citadel.testing.TestLevels;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged server as a process, seen only through its ports, signals and what Linux says of it. */
final class NodeProcess implements AutoCloseable {
    /** The state of a TCP socket in {@code /proc/net/tcp}. */
    private static final String LISTENING = "0A";

    final String label;
    private final Path folder;
    private final Process process;
    private URI webSocket;
    private int httpPort;

    /** Starts it with one map, named as the label's first letter. The script finds the label in {@code NODE}. */
    NodeProcess(Path parent, String label, String settings, Map<String, String> environment) throws IOException {
        this(parent, label, settings, environment, Guest.SCRIPT);
    }

    NodeProcess(Path parent, String label, String settings, Map<String, String> environment, String script)
            throws IOException {
        this.label = label;
        folder = Files.createDirectory(parent.resolve(label));
        Files.writeString(Files.createDirectory(folder.resolve("maps")).resolve(map() + ".obj"), TestLevels.FLOOR_OBJ);
        Files.writeString(
                Files.createDirectory(folder.resolve("game")).resolve("main.lua"),
                "local NODE = '" + label + "'\n" + script);
        Files.writeString(folder.resolve("citadel.toml"), """
                logging.format = "json"
                http.bind = "127.0.0.1:0"
                transport.websocket.bind = "127.0.0.1:0"
                runtime.deadline_ms = 20000
                """ + settings);
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-Xlog:class+load:file=classes.txt",
                        "-jar",
                        System.getProperty("citadel.jar"))
                .directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("CITADEL_") || name.endsWith("_OPTIONS"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    NodeProcess awaitListening() throws IOException {
        String banner = process.inputReader(UTF_8).readLine();
        assertThat(banner)
                .as("the banner of %s, which logged: %s", label, log())
                .isNotNull();
        JsonNode fields = ApiClient.JSON.readTree(banner).get("fields");
        webSocket = URI.create(fields.get("websocket").asText());
        httpPort = URI.create(fields.get("http").asText()).getPort();
        return this;
    }

    String map() {
        return label.substring(0, 1);
    }

    URI webSocket() {
        return webSocket;
    }

    int httpPort() {
        return httpPort;
    }

    /** The whole answer, from its status line on. */
    String get(String path) throws IOException {
        return RawHttp.get(httpPort, path);
    }

    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Returns once every thread has stopped. */
    void pause() throws IOException, InterruptedException {
        signal("STOP");
        await().pollInterval(Duration.ofMillis(5)).ignoreExceptions().until(() -> {
            for (Path thread : proc("task")) {
                if (!Files.readString(thread.resolve("status")).contains("T (stopped)")) {
                    return false;
                }
            }
            return true;
        });
    }

    boolean isAlive() {
        return process.isAlive();
    }

    int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).as("%s exits", label).isTrue();
        return process.exitValue();
    }

    /** The ports of its listening TCP sockets and of all its UDP sockets. */
    List<Integer> openPorts() throws IOException {
        Set<String> descriptors = new HashSet<>();
        for (Path descriptor : proc("fd")) {
            try {
                descriptors.add(Files.readSymbolicLink(descriptor).toString());
            } catch (NoSuchFileException closedMeanwhile) {
                // So it is not one that stays open.
            }
        }
        List<Integer> ports = new ArrayList<>();
        for (Path table : proc("net")) {
            String protocol = table.getFileName().toString();
            if (protocol.matches("(tcp|udp)6?")) {
                Files.readAllLines(table).stream()
                        .map(line -> line.strip().split("\\s+", -1))
                        .filter(row -> descriptors.contains("socket:[" + row[9] + "]"))
                        .filter(row -> protocol.startsWith("udp") || row[3].equals(LISTENING))
                        .forEach(row -> ports.add(Integer.parseInt(row[1].substring(row[1].indexOf(':') + 1), 16)));
            }
        }
        return ports;
    }

    List<String> loadedClasses() throws IOException {
        return Files.readAllLines(folder.resolve("classes.txt")).stream()
                .map(line -> line.replaceFirst(".*?] (\\S+) source:.*", "$1"))
                .toList();
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private List<Path> proc(String name) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(process.pid()), name))) {
            return entries.toList();
        }
    }
}
