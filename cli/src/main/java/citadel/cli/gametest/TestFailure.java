package citadel.cli.gametest;

/** An error in a test file. The message is ready for the report, and may have several lines. */
final class TestFailure extends Exception {
    private static final long serialVersionUID = 1L;

    TestFailure(String message) {
        super(message);
    }
}
