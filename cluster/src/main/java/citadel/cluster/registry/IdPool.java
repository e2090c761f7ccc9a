package citadel.cluster.registry;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.LongStream;

/** The participant ids that this node has reserved, and the highest ids that it has seen. Thread-safe. */
final class IdPool {
    /** Enough for clients to go on logging in through a long outage of Redis. */
    private static final int STOCK = 1_000_000;

    final LongAccumulator seenRoom = new LongAccumulator(Math::max, 0);
    final LongAccumulator seenParticipant = new LongAccumulator(Math::max, 0);

    private final Deque<PrimitiveIterator.OfLong> blocks = new ArrayDeque<>();
    private long inStock;

    synchronized OptionalLong nextParticipant() {
        PrimitiveIterator.OfLong block = blocks.peek();
        if (block == null) {
            return OptionalLong.empty();
        }
        long id = block.nextLong();
        inStock--;
        if (!block.hasNext()) {
            blocks.remove();
        }
        return OptionalLong.of(id);
    }

    synchronized long inStock() {
        return inStock;
    }

    /** How many to ask for. Redis may give fewer. */
    synchronized long wanted() {
        return inStock < STOCK / 2 ? STOCK - inStock : 0;
    }

    synchronized void add(long first, long count) {
        if (count > 0) {
            blocks.add(LongStream.range(first, first + count).iterator());
            inStock += count;
        }
    }
}
