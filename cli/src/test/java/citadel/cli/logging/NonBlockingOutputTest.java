package citadel.cli.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NonBlockingOutputTest {
    @RegisterExtension
    final CapturedLog log = new CapturedLog();

    @Test
    void aStalledReaderGetsTheFirstLinesWholeAndIsToldOfTheRest() throws Exception {
        CompletableFuture<Void> reading = new CompletableFuture<>();
        ByteArrayOutputStream read = new ByteArrayOutputStream();
        NonBlockingOutput output = NonBlockingOutput.start("pipe", new PrintStream(read, false, UTF_8) {
            @Override
            public void writeBytes(byte[] line) {
                reading.join();
                super.writeBytes(line);
            }
        });
        List<String> lines =
                IntStream.range(0, 20).mapToObj(i -> i + "x".repeat(1 << 20)).toList();
        for (String line : lines) {
            output.write((line + "\n").getBytes(UTF_8));
        }
        reading.complete(null);
        output.awaitEmpty(Duration.ofSeconds(30));

        assertThat(read.toString(UTF_8).lines().toList().equals(lines.subList(0, 8)))
                .isTrue();
        assertThat(output.dropped()).isEqualTo(12);
        await().until(() -> log.text().contains("stream=pipe lines=12"));
    }
}
