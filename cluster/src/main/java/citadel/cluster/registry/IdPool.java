package citadel.cluster.registry;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;

/** The participant ids that this node has reserved, and the highest ids that it has seen. Thread-safe. */
final class IdPool {
    /** Enough for clients to go on logging in through a long outage of Redis. */
    private static final int STOCK = 1_000_000;

    private static final class Block {
        long next;
        final long end;

        Block(long first, long count) {
            next = first;
            end = first + count;
        }
    }

    private final Deque<Block> blocks = new ArrayDeque<>();
    private long inStock;
    private long seenRoom;
    private long seenParticipant;

    synchronized OptionalLong nextParticipant() {
        Block block = blocks.peek();
        if (block == null) {
            return OptionalLong.empty();
        }
        long id = block.next++;
        inStock--;
        if (block.next == block.end) {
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
            blocks.add(new Block(first, count));
            inStock += count;
        }
    }

    synchronized void sawRoom(long id) {
        seenRoom = Math.max(seenRoom, id);
    }

    synchronized void sawParticipant(long id) {
        seenParticipant = Math.max(seenParticipant, id);
    }

    synchronized long seenRoom() {
        return seenRoom;
    }

    synchronized long seenParticipant() {
        return seenParticipant;
    }
}
