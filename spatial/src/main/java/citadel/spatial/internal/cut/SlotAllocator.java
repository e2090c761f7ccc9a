package citadel.spatial.internal.cut;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Hands out runs of consecutive numbers. Lengths are rounded up to a power of two, so a freed run soon fits again. */
final class SlotAllocator {
    private final Map<Integer, Deque<Integer>> freeByLength = new HashMap<>();
    private int limit;

    /** Returns the first number of the run, which has at least one. */
    int take(int length) {
        Integer free = free(length).poll();
        if (free != null) {
            return free;
        }
        limit += rounded(length);
        return limit - rounded(length);
    }

    void giveBack(int first, int length) {
        free(length).push(first);
    }

    /** Above every number that was ever handed out. */
    int limit() {
        return limit;
    }

    private Deque<Integer> free(int length) {
        return freeByLength.computeIfAbsent(rounded(length), key -> new ArrayDeque<>());
    }

    private static int rounded(int length) {
        return Integer.highestOneBit(Math.max(1, 2 * length - 1));
    }
}
