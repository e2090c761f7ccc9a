package citadel.server.net;

import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Holds the waiting frames of all connections to one limit. Thread-safe.
 *
 * <p>No running total is kept: it would be contended, and would count a broadcast once for each receiver. Holders only
 * report what they take on, and when that could have filled the budget, what they hold is measured. Overflow rule: those
 * that hold most give way, so a client that keeps up never pays for those that do not.
 */
public final class BufferBudget {
    /** A holder saves up what it has taken on until it comes to this much. */
    public static final int REPORT_BYTES = 4096;

    /** Called on any thread. A holder must not have its own lock while it calls the budget. */
    public interface Holder {
        long heldBytes();

        /** The part of {@link #heldBytes} that is in frames already in the set. Adds its other frames to the set. */
        default long bytesAlsoIn(Set<byte[]> counted) {
            return 0;
        }

        /** Lets go of some or all that it holds, before it returns. */
        void giveWay();

        /** Whether it can be forgotten. */
        boolean isFinished();
    }

    private record Share(Holder holder, long bytes) {}

    private final long limit;
    private final Set<Holder> holders = ConcurrentHashMap.newKeySet();
    private final AtomicLong untilNextLook;

    public BufferBudget(long limit) {
        this.limit = limit;
        untilNextLook = new AtomicLong(limit);
    }

    public void add(Holder holder) {
        holders.add(holder);
    }

    /** For a holder whose connection has closed. If it is not finished, a later look forgets it. */
    public void release(Holder holder) {
        if (holder.isFinished()) {
            holders.remove(holder);
        }
    }

    public void grewBy(long bytes) {
        if (untilNextLook.addAndGet(-bytes) < 0) {
            look();
        }
    }

    public long measure() {
        holders.removeIf(Holder::isFinished);
        Set<byte[]> counted = Collections.newSetFromMap(new IdentityHashMap<>());
        long bytes = 0;
        for (Holder holder : holders) {
            bytes += Math.max(0, holder.heldBytes() - holder.bytesAlsoIn(counted));
        }
        return bytes;
    }

    /** Other threads that would add wait here meanwhile. An eighth is left free, so that looks stay far apart. */
    private synchronized void look() {
        if (untilNextLook.get() >= 0) {
            return;
        }
        long target = limit - limit / 8;
        long bytes = measure();
        for (; bytes > target; bytes = measure()) {
            takeFromLargest(bytes - target);
        }
        untilNextLook.set(limit - bytes);
    }

    private void takeFromLargest(long excess) {
        List<Share> shares = holders.stream()
                .map(holder -> new Share(holder, holder.heldBytes()))
                .filter(share -> share.bytes > 0)
                .sorted(Comparator.comparingLong(Share::bytes).reversed())
                .toList();
        long freed = 0;
        for (int i = 0; i < shares.size() && freed < excess; i++) {
            shares.get(i).holder.giveWay();
            freed += shares.get(i).bytes;
        }
    }
}
