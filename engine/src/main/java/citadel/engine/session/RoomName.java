package citadel.engine.session;

import java.nio.charset.StandardCharsets;

/** The name of a room as a client sent it. It can be any bytes, and identifies the room once it is decoded as UTF-8. */
public final class RoomName {
    private final byte[] bytes;
    private final String text;

    public RoomName(byte[] bytes) {
        this.bytes = bytes.clone();
        this.text = bytes.length == 0 ? "default" : new String(bytes, StandardCharsets.UTF_8);
    }

    public static RoomName of(String text) {
        return new RoomName(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The name as the client sent it. */
    public byte[] bytes() {
        return bytes.clone();
    }

    public String text() {
        return text;
    }
}
