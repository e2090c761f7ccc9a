package citadel.server.net;

import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps the memory of all connections' waiting frames under one limit. Thread-safe.
 *
 * <p>No running total is kept: it would be contended, and would count a broadcast once for each receiver. Holders only
 * report growth, and they are measured when that growth could have filled the budget. Overflow rule: those that hold
 * the most must free memory first, so a client that keeps up is not affected by those that do not.
 */
public final class BufferBudget {
    /** A holder reports its growth once that adds up to this many bytes. */
    public static final int REPORT_BYTES = 4096;

    /** Called on any thread. A holder must not have its own lock while it calls the budget. */
    public interface Holder {
        long heldBytes();

        /** The part of {@link #heldBytes} that is in frames already in the set. Adds its other frames to the set. */
        default long bytesAlsoIn(Set<byte[]> counted) {
            return 0;
        }

        /** Frees some or all of its memory before it returns. */
        void freeMemory();

        /** Whether it can be forgotten. */
        boolean isFinished();
    }

    private record Share(Holder holder, long bytes) {}

    private final long limit;
    private final Set<Holder> holders = ConcurrentHashMap.newKeySet();
    private final AtomicLong untilNextCheck;

    public BufferBudget(long limit) {
        this.limit = limit;
        untilNextCheck = new AtomicLong(limit);
    }

    public void add(Holder holder) {
        holders.add(holder);
    }

    /** For a holder whose connection has closed. If it is not finished, a later measurement removes it. */
    public void release(Holder holder) {
        if (holder.isFinished()) {
            holders.remove(holder);
        }
    }

    public void grewBy(long bytes) {
        if (untilNextCheck.addAndGet(-bytes) < 0) {
            enforce();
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

    /** Other threads that report growth wait here. An eighth of the limit is left free, so that this runs rarely. */
    private synchronized void enforce() {
        if (untilNextCheck.get() >= 0) {
            return;
        }
        long target = limit - limit / 8;
        long bytes = measure();
        for (; bytes > target; bytes = measure()) {
            takeFromLargest(bytes - target);
        }
        untilNextCheck.set(limit - bytes);
    }

    private void takeFromLargest(long excess) {
        List<Share> shares = holders.stream()
                .map(holder -> new Share(holder, holder.heldBytes()))
                .filter(share -> share.bytes > 0)
                .sorted(Comparator.comparingLong(Share::bytes).reversed())
                .toList();
        long freed = 0;
        for (int i = 0; i < shares.size() && freed < excess; i++) {
            shares.get(i).holder.freeMemory();
            freed += shares.get(i).bytes;
        }
    }
}
