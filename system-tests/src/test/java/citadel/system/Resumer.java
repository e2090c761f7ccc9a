package citadel.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.testing.Received;
import citadel.testing.TestClient;
import citadel.testing.Wire;

/** The steps of a resume, written from docs/reference/sessions.md. */
public final class Resumer {
    public static final int RESUME = 0xF001;
    public static final int NUMBERED = 0xF002;
    public static final int CONFIRM = 0xF003;

    private Resumer() {}

    /** Returns the token. */
    public static String optIn(TestClient client) {
        return tokenIn(client.rpc("citadel.resumable", ""));
    }

    public static String tokenIn(String reply) {
        assertThat(reply).containsPattern("\"token\":\"[\\w-]{32}\"");
        return reply.replaceFirst("(?s).*\"token\":\"(.*?)\".*", "$1");
    }

    public static byte[] request(long lastNumber, String token) {
        return Wire.frame(RESUME, Wire.u64(lastNumber), token.getBytes(UTF_8));
    }

    /** Gives the client a new connection, and returns the answer, which must be a success. */
    public static Received resume(TestClient client, String token) {
        Received answer =
                client.reconnect().send(request(client.lastNumber(), token)).expect(RESUME);
        assertThat(answer.hex()).startsWith("00");
        return answer;
    }

    /** Returns the status and the close code of a resume that must fail. */
    public static String failure(TestServer server, long lastNumber, String token) {
        TestClient client = server.connect().send(request(lastNumber, token));
        return client.expect(RESUME).hex() + " " + client.awaitClose().substring(0, 4);
    }
}
