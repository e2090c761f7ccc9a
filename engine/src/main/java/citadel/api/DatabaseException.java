package citadel.api;

/** A call of the {@link Database} has failed. The message gives the cause, and says whether anything was written. */
public final class DatabaseException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The kinds of failure. After any but {@link #UNCERTAIN}, it is certain that nothing was written. */
    public enum Reason {
        /** The database is down, locked, too slow or not set up. */
        UNAVAILABLE,
        /**
         * The database was asked to commit the write, and did not confirm it. It may take effect even after a later read,
         * so repeat it only as an update that can tell whether it has been done.
         */
        UNCERTAIN,
        /** Too many calls are waiting, or other writes kept changing the keys of an update. */
        BUSY,
        /** The database would not take this call, as when its disk is full or an addition meets a string. */
        REJECTED
    }

    private final Reason reason;
    private final String problem;

    /** The problem is a sentence with no full stop. */
    public DatabaseException(Reason reason, String problem) {
        super(problem + (reason == Reason.UNCERTAIN ? "; the write may have happened" : "; nothing was written"));
        this.reason = reason;
        this.problem = problem;
    }

    public Reason reason() {
        return reason;
    }

    /** The cause, without the words on what was written. */
    public String problem() {
        return problem;
    }

    /** If true, the write may or may not have happened, so to repeat it could apply it twice. */
    public boolean mayHaveWritten() {
        return reason == Reason.UNCERTAIN;
    }
}
