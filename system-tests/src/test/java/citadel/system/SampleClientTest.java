package citadel.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.testing.SampleGame;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The manual's client, as a process of its own, against the sample game. */
@Integration
class SampleClientTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theClientInTheManualPrintsAPath(@TempDir Path folder) throws Exception {
        SampleGame.install(server::scriptFile, "");
        server.mapsFolder(Corpus.projectRoot().resolve("maps"), folder.resolve("cache"))
                .start();
        String page = Files.readString(Corpus.page("getting-started.md"));
        int start = page.indexOf("```java") + "```java".length();
        Path source = Files.writeString(folder.resolve("Walk.java"), page.substring(start, page.indexOf("```", start)));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process client = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        source.toString(),
                        server.webSocketUri().toString())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
                    .contains("{\"points\":[[", "[12,3,9]]}");
            assertThat(client.waitFor()).isZero();
        } finally {
            client.destroyForcibly();
        }
    }
}
