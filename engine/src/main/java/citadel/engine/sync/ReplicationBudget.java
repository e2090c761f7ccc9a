package citadel.engine.sync;

import citadel.engine.limits.RepeatedLine;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Limits the memory that records which client has been sent which actor. There is an entry for each such pair, so it
 * grows with the square of a room's size. Thread-safe.
 *
 * <p>When the budget is spent, a room can gain no further player or actor. One room may use half of the budget.
 */
public final class ReplicationBudget {
    /** The key under {@code limits}. */
    public static final String LIMIT = "replication_bytes";

    /** Each client may see this many actors outside the budget, so that large rooms cannot shut out small ones. */
    static final int FREE_ACTORS = 64;

    /**
     * The memory of a {@link TrackedObject}, plus space for a second one for an actor that has gone, or for an entry in a
     * {@link VisibleSet}.
     */
    private static final int PAIR_BYTES = 200;

    private final long maxPairs;
    private final Runnable onRefusal;
    private final AtomicLong pairs = new AtomicLong();
    private final RepeatedLine warning = new RepeatedLine(LoggerFactory.getLogger(ReplicationBudget.class), Level.WARN);

    public ReplicationBudget(long bytes, Runnable onRefusal) {
        maxPairs = bytes / PAIR_BYTES;
        this.onRefusal = onRefusal;
    }

    /** Whether a room may go from one number of pairs to another. A refusal is counted. */
    boolean allows(long held, long wanted) {
        if (wanted <= held || (wanted <= maxPairs / 2 && pairs.get() + wanted - held <= maxPairs)) {
            return true;
        }
        onRefusal.run();
        warning.next()
                .addKeyValue("limit", LIMIT)
                .log("refusing a player or an actor: too many clients would have to be told of too many actors");
        return false;
    }

    void add(long change) {
        pairs.addAndGet(change);
    }
}
