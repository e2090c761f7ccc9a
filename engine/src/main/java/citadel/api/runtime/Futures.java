package citadel.api.runtime;

import java.util.concurrent.CompletionException;

/** What the engine and a script runtime both need for futures. */
public final class Futures {
    private Futures() {}

    /** The exception that failed a stage, without the wrapper that each later stage sees it in. */
    public static Throwable cause(Throwable failure) {
        Throwable wrapped = failure instanceof CompletionException ? failure.getCause() : null;
        return wrapped != null ? wrapped : failure;
    }
}
