package citadel.testkit;

import java.nio.ByteBuffer;

/**
 * What the game has done to a {@link FakePlayer}, as its client was told.
 *
 * @param reason the game's own words, which may be empty
 */
public record Notice(Cause cause, String reason) {
    /** In the order of the protocol. */
    public enum Cause {
        KICKED,
        ROOM_CLOSED,
        TRANSFERRED,
        DISCONNECTED
    }

    /** Reads the body of a {@code notice}. */
    static Notice read(ByteBuffer body) {
        return new Notice(Cause.values()[body.get() - 1], ShortText.read(body));
    }
}
