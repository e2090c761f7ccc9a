package citadel.engine.session;

import citadel.api.Departure;
import citadel.spatial.rate.TokenBucket;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the game has decided about one session: a kick, a disconnect or a transfer. The game does not hold the session when
 * it decides, so it leaves its order here. The task that holds the session looks here before each frame. Thread-safe.
 */
public final class SessionOrders {
    /** With {@link #TRANSFER_PERIOD_SECONDS}, this stops two rooms that would pass a player back and forth for ever. */
    private static final int TRANSFERS_PER_PERIOD = 20;

    private static final int TRANSFER_PERIOD_SECONDS = 10;

    /** Set from when the session's room removes it until that room has passed it on. */
    private volatile @Nullable Departure removal;

    private volatile @Nullable String endReason;
    private volatile @Nullable Transfer waiting;
    private volatile @Nullable Transfer begun;
    private volatile boolean arriving;

    private @Nullable TokenBucket transferRate;
    private boolean loggedOut;

    SessionOrders() {}

    /** Whether no further frame of the session may reach the hooks of its present owner. */
    public boolean stopsFrames() {
        return removal != null || endReason != null;
    }

    public @Nullable Departure removal() {
        return removal;
    }

    /** Only the room that owns the session calls it. */
    public void setRemoval(@Nullable Departure departure) {
        removal = departure;
    }

    /** Whether the game has disconnected the session. */
    public boolean isEnded() {
        return endReason != null;
    }

    /** Returns false if the game had disconnected the session already. */
    synchronized boolean end(String reason) {
        if (endReason != null) {
            return false;
        }
        endReason = reason;
        return true;
    }

    /** Why the session leaves its room, when it does so for that cause or else by an order. */
    public Departure departure(Departure.Cause cause) {
        Departure removed = removal;
        String reason = endReason;
        if (removed != null) {
            return removed;
        }
        return reason != null ? new Departure(Departure.Cause.DISCONNECTED, reason) : Departure.of(cause);
    }

    /** Keeps a transfer for the task that holds the session, or fails it. Wake the session afterwards. */
    public synchronized void add(Transfer next, long nowNanos, Runnable onTooOften) {
        if (transferRate == null) {
            transferRate =
                    TokenBucket.perPeriod(TRANSFERS_PER_PERIOD, Duration.ofSeconds(TRANSFER_PERIOD_SECONDS), nowNanos);
        }
        if (loggedOut || endReason != null) {
            next.fail(Transfer.SESSION_ENDED);
        } else if (waiting != null || (begun != null && !next.isFromRoom)) {
            // A room's join hook may pass a player on before the transfer that brought it has ended.
            next.fail(Transfer.UNDER_WAY);
        } else if (!transferRate.take(1, nowNanos)) {
            onTooOften.run();
            next.fail("the player is transferred too often");
        } else {
            waiting = next;
        }
    }

    public boolean hasWaitingTransfer() {
        return waiting != null;
    }

    public boolean isTransferring() {
        return begun != null || arriving;
    }

    /** For a session that a transfer is bringing from another node, which keeps the order itself. */
    public void markArriving() {
        arriving = true;
    }

    /**
     * Returns the join of the transfer that waits, or null. An owner calls it before it reads a frame, so a transfer that
     * has begun by then was cut short, as by a lost node.
     */
    public @Nullable JoinRequest nextTransfer() {
        if (begun != null) {
            failTransfer("the transfer was interrupted; try again");
        }
        Transfer next = waiting;
        if (next != null && endReason != null) {
            failWaiting(Transfer.SESSION_ENDED);
            return null;
        }
        return next == null ? null : next.request;
    }

    /** Starts the transfer that {@link #nextTransfer} has found. If that has begun already, its join starts again. */
    public synchronized JoinRequest beginTransfer() {
        if (begun == null) {
            begun = waiting;
            waiting = null;
        }
        return Objects.requireNonNull(begun).request;
    }

    /** Whether this node has the order of a transfer that has begun, and so must tell the client of it. */
    boolean hasBegunTransfer() {
        return begun != null;
    }

    /** Ends the transfer that has begun, if there is one, once the client has been sent {@code joined}. */
    synchronized void completeTransfer() {
        Transfer done = begun;
        begun = null;
        arriving = false;
        if (done != null) {
            done.result.complete(null);
        }
    }

    /** Fails the transfer that has begun, if there is one. */
    public synchronized void failTransfer(String reason) {
        Transfer failed = begun;
        begun = null;
        if (failed != null) {
            failed.fail(reason);
        }
    }

    /** Fails a transfer that the session's room has ordered too late. Do not call it if that room has closed. */
    public synchronized void onLeftRoom() {
        Transfer next = waiting;
        if (next != null && next.isFromRoom) {
            failWaiting(endReason == null ? Transfer.LEFT_ROOM : Transfer.SESSION_ENDED);
        }
    }

    public synchronized void onLoggedOut() {
        loggedOut = true;
        failTransfer(Transfer.SESSION_ENDED);
        failWaiting(Transfer.SESSION_ENDED);
    }

    private synchronized void failWaiting(String reason) {
        Transfer failed = waiting;
        waiting = null;
        if (failed != null) {
            failed.fail(reason);
        }
    }
}
