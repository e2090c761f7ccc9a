package citadel.cli;

/** Ends a command with exit code 1. The message is for the user: the file, the place, the cause and the remedy. */
final class CommandFailure extends Exception {
    private static final long serialVersionUID = 1;

    CommandFailure(String message) {
        super(message);
    }
}
