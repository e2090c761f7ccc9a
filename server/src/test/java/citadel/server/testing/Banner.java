package citadel.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;

/** What a server's process prints when it is ready. */
public final class Banner {
    private Banner() {}

    /** Waits for the first two lines, and leaves the rest in {@code server.inputReader(UTF_8)}. */
    public static URI awaitWebSocketUri(Process server) throws IOException {
        BufferedReader output = server.inputReader(UTF_8);
        assertThat(output.readLine()).as("the banner").contains("is listening");
        return URI.create(output.readLine().replace("WebSocket", "").strip());
    }
}
