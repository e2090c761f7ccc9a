package citadel.api;

import org.jspecify.annotations.Nullable;

/**
 * Game logic cannot start, or will not make a room. At start-up the message goes to the operator. For a room it goes to
 * the client that asked for the room, so it should hold nothing secret.
 */
public final class GameException extends Exception {
    private static final long serialVersionUID = 1L;

    public GameException(String message) {
        super(message);
    }

    public GameException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
