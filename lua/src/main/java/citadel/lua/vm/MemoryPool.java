package citadel.lua.vm;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The limits on live script memory, for each state and for all that share this pool. Safe on any thread. */
public final class MemoryPool {
    /** Is told of each call that is stopped for lack of memory. */
    public interface Refusals {
        /** The flag is true if the limit for all states stopped the call, and false if the state's own did. */
        void count(boolean total);
    }

    /** Keeps every string within a Java array. */
    private static final long MAX_STATE_BYTES = 1L << 30;

    final long stateBytes;
    final Refusals refusals;
    private final long totalBytes;
    private final AtomicLong held = new AtomicLong();
    private final AtomicInteger states = new AtomicInteger();

    public MemoryPool(long stateBytes, long totalBytes, Refusals refusals) {
        this.refusals = refusals;
        this.stateBytes = Math.min(stateBytes, MAX_STATE_BYTES);
        this.totalBytes = totalBytes;
    }

    /** The sum of every state's latest measurement. */
    public long heldBytes() {
        return held.get();
    }

    /** How much one state may allocate before it is measured, so that the total holds even if all states do so. */
    long headroomOfEach() {
        return (totalBytes - held.get()) / Math.max(states.get(), 1);
    }

    /** Whether a state that is over its share should get no further chance. */
    boolean isOverdrawn() {
        return held.get() > totalBytes;
    }

    /** Whether a new state may start. The last sixteenth of the pool is kept for those that are running. */
    public boolean hasSpaceForState() {
        return held.get() < totalBytes - totalBytes / 16;
    }

    /** Counts memory that belongs to no state, and returns whether the total is within what large states may fill. */
    public boolean addUnowned(long change) {
        return held.addAndGet(change) <= totalForLargeStates();
    }

    int stateCount() {
        return states.get();
    }

    void join() {
        states.incrementAndGet();
    }

    void leave(long bytes) {
        states.decrementAndGet();
        held.addAndGet(-bytes);
    }

    /** Records what a state now holds, and gives the most that the total leaves it. */
    long report(long previousBytes, long bytes) {
        long others = held.addAndGet(bytes - previousBytes) - bytes;
        long evenShare = totalBytes / Math.max(states.get(), 1);
        return Math.max(totalForLargeStates() - others, Math.min(evenShare, Math.max(0, totalBytes - others)));
    }

    /** The last eighth is kept for states below an even share, so that a few large ones cannot stop the rest. */
    private long totalForLargeStates() {
        return totalBytes - totalBytes / 8;
    }
}
