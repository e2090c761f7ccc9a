package citadel.spatial.path;

import java.util.Arrays;

/** The portal crossings that a search has found, with a binary heap of those still to follow. For one thread. */
final class Frontier {
    static final int NONE = -1;

    /** Portal, left node, right node, and the crossing before. */
    private int[] crossings = new int[4 * 256];

    private int count;
    /** The priority's bits above the crossing's index: floats that are not negative sort as their bits do. */
    private long[] heap = new long[256];

    private int size;

    void clear() {
        count = 0;
        size = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Queues a crossing. The caller says what names a portal. */
    void add(int portal, int left, int right, int previous, float priority) {
        if (4 * count == crossings.length) {
            crossings = Arrays.copyOf(crossings, 2 * crossings.length);
            heap = Arrays.copyOf(heap, 2 * heap.length);
        }
        crossings[4 * count] = portal;
        crossings[4 * count + 1] = left;
        crossings[4 * count + 2] = right;
        crossings[4 * count + 3] = previous;
        siftUp(size++, (long) Float.floatToRawIntBits(priority) << 32 | count);
        count++;
    }

    /** Removes and returns the crossing of least priority. */
    int poll() {
        int least = (int) heap[0];
        long last = heap[--size];
        // Sinking the hole to the bottom first takes one comparison a level, with no branch to mispredict.
        int hole = 0;
        for (int child = 1; child < size; child = 2 * hole + 1) {
            child += (int) ((heap[Math.min(child + 1, size - 1)] - heap[child]) >>> 63);
            heap[hole] = heap[child];
            hole = child;
        }
        siftUp(hole, last);
        return least;
    }

    private void siftUp(int hole, long entry) {
        while (hole > 0 && heap[(hole - 1) >> 1] > entry) {
            heap[hole] = heap[(hole - 1) >> 1];
            hole = (hole - 1) >> 1;
        }
        heap[hole] = entry;
    }

    float leastPriority() {
        return Float.intBitsToFloat((int) (heap[0] >>> 32));
    }

    /** Turns round the chain that ends at a crossing, so that {@link #previous} leads forward, and returns its start. */
    int reverse(int last) {
        int after = NONE;
        for (int crossing = last; crossing != NONE; ) {
            int before = previous(crossing);
            crossings[4 * crossing + 3] = after;
            after = crossing;
            crossing = before;
        }
        return after;
    }

    int portal(int crossing) {
        return crossings[4 * crossing];
    }

    int left(int crossing) {
        return crossings[4 * crossing + 1];
    }

    int right(int crossing) {
        return crossings[4 * crossing + 2];
    }

    int previous(int crossing) {
        return crossings[4 * crossing + 3];
    }
}
