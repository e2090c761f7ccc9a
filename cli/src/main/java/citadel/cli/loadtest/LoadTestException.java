package citadel.cli.loadtest;

/** The load test could not be run. The message is for the user. */
public final class LoadTestException extends Exception {
    private static final long serialVersionUID = 1;

    LoadTestException(String message) {
        super(message);
    }
}
