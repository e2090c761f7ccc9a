package citadel.server.storage;

import citadel.api.DatabaseException;
import java.util.concurrent.CompletableFuture;

/** A read or write that the database has yet to answer. It knows whether giving up on it is certain to write nothing. */
final class PendingCall<T> {
    final CompletableFuture<T> result = new CompletableFuture<>();
    /** The memory that it holds. */
    final long bytes;

    private boolean isWriting;
    private boolean isGivenUp;

    PendingCall(long bytes) {
        this.bytes = bytes;
    }

    /** Call it before the write is made. If it returns false, the caller has been told that nothing was written. */
    synchronized boolean beginWrite() {
        isWriting = !isGivenUp;
        return isWriting;
    }

    /** Call it once a write that was begun is certain not to take effect. */
    synchronized void undoWrite() {
        isWriting = false;
    }

    /** Fails the call, unless it has its result. */
    void fail(DatabaseException.Reason unlessWriting, String problem) {
        DatabaseException.Reason reason;
        synchronized (this) {
            isGivenUp = true;
            reason = isWriting ? DatabaseException.Reason.UNCERTAIN : unlessWriting;
        }
        result.completeExceptionally(new DatabaseException(reason, problem));
    }
}
