package citadel.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.testing.OpenSsl;
import citadel.testing.RawHttp;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A program that embeds the server, in a JVM of its own. */
@Integration
class HostProcessTest {
    @TempDir
    Path folder;

    /** Starts a server and returns. It closes the server when its standard input ends. */
    static final class Host {
        public static void main(String[] args) throws Exception {
            Thread main = Thread.currentThread();
            List<Object> before = processState();
            Citadel server = Citadel.builder()
                    .httpPort(0)
                    .webSocketPort(0)
                    .maps(Path.of("levels"))
                    .set("transport.tls.certificate_file", "a.crt")
                    .set("transport.tls.private_key_file", "a.key")
                    .start();
            Thread closer = new Thread(() -> {
                try {
                    main.join();
                    System.out.println(server.httpAddress().getPort());
                    System.in.readAllBytes();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                System.out.println(processState().equals(before) ? "unchanged" : processState());
                server.close();
            });
            closer.setDaemon(true);
            closer.start();
        }

        private static List<Object> processState() {
            Map<Object, Object> properties = new HashMap<>(System.getProperties());
            // The JDK sets this one when anything first asks for the time zone.
            properties.remove("user.timezone");
            return Arrays.asList(properties, System.out, System.err, Thread.getDefaultUncaughtExceptionHandler());
        }
    }

    @Test
    @Timeout(120)
    void theServerOutlivesMainAndLeavesTheProcessAndItsFolderAlone() throws Exception {
        Files.writeString(folder.resolve("citadel.toml"), "this is not TOML");
        Files.writeString(Files.createDirectory(folder.resolve("game")).resolve("main.py"), "");
        Files.copy(
                Corpus.projectRoot().resolve("maps/tower.obj"),
                Files.createDirectory(folder.resolve("levels")).resolve("tower.obj"));
        new OpenSsl(folder).identity("a", OpenSsl.EC);
        List<Path> files = files();
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(Map.of("CITADEL_NODE_ID", "from-variable", "CITADEL_HTTP_TOKEN", "t".repeat(32)));

        Process host = builder.start();
        try (BufferedReader out = host.inputReader(UTF_8)) {
            int port = Integer.parseInt(out.readLine());
            assertThat(RawHttp.get(port, "/health")).contains("\"state\":\"ready\",\"node_id\":\"dev-1\"");
            assertThat(RawHttp.get(port, "/metrics")).contains("\ncitadel_maps 1");
            host.getOutputStream().close();

            assertThat(out.lines()).containsExactly("unchanged");
            assertThat(host.waitFor(30, TimeUnit.SECONDS)).isTrue();
            assertThat(host.exitValue()).isZero();
            assertThat(files()).isEqualTo(files);
        } finally {
            host.destroyForcibly();
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted().toList();
        }
    }
}
