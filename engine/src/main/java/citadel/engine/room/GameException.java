package citadel.engine.room;

/** Game logic could not start, or could not make a room. For the lobby the message goes to the operator, and for a room to its creator. */
public final class GameException extends Exception {
    private static final long serialVersionUID = 1L;

    public GameException(String message) {
        super(message);
    }
}
