package citadel.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;

/** One frame from the server. */
public final class Received {
    private final byte[] bytes;

    /** Takes a message, which must hold exactly one frame. */
    public Received(byte[] message) {
        assertThat(Wire.unsigned(message, 0, 4)).as("frame length").isEqualTo(message.length - 4);
        this.bytes = message;
    }

    public int kind() {
        return (int) Wire.unsigned(bytes, 4, 2);
    }

    public byte[] body() {
        return Arrays.copyOfRange(bytes, 6, bytes.length);
    }

    public String hex() {
        return HexFormat.of().formatHex(body());
    }

    public String text() {
        return textFrom(0);
    }

    public String textFrom(int offset) {
        return new String(bytes, 6 + offset, bytes.length - 6 - offset, UTF_8);
    }

    /** The number that a body of kind 2, 4, 23, 24 or 32 starts with. */
    public long id() {
        return Wire.unsigned(bytes, 6, 8);
    }

    /** The text of a kind 33. */
    public String refusal() {
        assertThat(kind()).isEqualTo(33);
        assertThat(Wire.unsigned(bytes, 8, 2)).isEqualTo(bytes.length - 10);
        return textFrom(4);
    }

    @Override
    public String toString() {
        return "kind " + kind() + " " + text();
    }
}
