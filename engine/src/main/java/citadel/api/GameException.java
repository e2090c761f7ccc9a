package citadel.api;

import org.jspecify.annotations.Nullable;

/**
 * Game logic cannot start, or will not make a room or answer an RPC. At start-up the message goes to the operator.
 * Otherwise it goes to the client that asked, so it should hold nothing secret.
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
