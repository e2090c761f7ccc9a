package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;

/**
 * Why a player has left a room.
 *
 * @param reason what the game gave to {@link Room#kick} or {@link Scope#disconnect}, and otherwise empty
 */
public record Departure(Cause cause, String reason) {
    /** How much of a reason is kept, in UTF-8. A longer one is cut, since an error would let the player stay. */
    public static final int MAX_REASON_BYTES = 256;

    /** Who or what took the player out. */
    public enum Cause {
        /** The client asked to leave, or joined another room. */
        LEFT,

        /** The game called {@link Room#kick}. */
        KICKED,

        /** The game called {@link Scope#transfer}. */
        TRANSFERRED,

        /** The game called {@link Scope#disconnect}. */
        DISCONNECTED,

        /** The client hung up, or lost its connection or its node and did not resume. */
        CONNECTION_ENDED
    }

    /** Cuts the reason to its limit. */
    public Departure {
        reason = shorten(reason);
    }

    /** A departure with no reason. */
    public static Departure of(Cause cause) {
        return new Departure(cause, "");
    }

    /** Cuts a text to {@link #MAX_REASON_BYTES}, between two characters. */
    public static String shorten(String reason) {
        CharBuffer text = CharBuffer.wrap(reason);
        UTF_8.newEncoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .encode(text, ByteBuffer.allocate(MAX_REASON_BYTES), true);
        return reason.substring(0, text.position());
    }
}
