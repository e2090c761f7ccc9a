package citadel.console.preview;

/** A plan that cannot be drawn as asked. The message is for the user: the cause and the remedy. */
public final class PreviewException extends Exception {
    private static final long serialVersionUID = 1;

    PreviewException(String message) {
        super(message);
    }
}
