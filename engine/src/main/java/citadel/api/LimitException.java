package citadel.api;

/** Game logic asked for more than the server allows. The message names the limit and says what to do. */
public final class LimitException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** The message is for the game's programmer. */
    public LimitException(String message) {
        super(message);
    }
}
