package citadel.spatial.internal.path;

import java.util.Arrays;

/** A binary heap of ints, by priorities that are not negative. Scratch space for one thread. */
final class IntHeap {
    /** Each entry has the priority's bits above the item. Non-negative floats sort in the same order as their bits. */
    private long[] entries = new long[256];

    private int size;

    void clear() {
        size = 0;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void add(int item, float priority) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
        }
        siftUp(size++, (long) (Float.floatToRawIntBits(priority) & Integer.MAX_VALUE) << 32 | item);
    }

    float leastPriority() {
        return Float.intBitsToFloat((int) (entries[0] >>> 32));
    }

    int poll() {
        int least = (int) entries[0];
        long last = entries[--size];
        // Sinking the hole to the bottom first takes one comparison a level, with no branch to mispredict.
        int hole = 0;
        for (int child = 1; child + 1 < size; child = 2 * hole + 1) {
            child += (int) ((entries[child + 1] - entries[child]) >>> 63);
            entries[hole] = entries[child];
            hole = child;
        }
        if (2 * hole + 1 < size) {
            entries[hole] = entries[2 * hole + 1];
            hole = 2 * hole + 1;
        }
        siftUp(hole, last);
        return least;
    }

    private void siftUp(int hole, long entry) {
        while (hole > 0 && entries[(hole - 1) >> 1] > entry) {
            entries[hole] = entries[(hole - 1) >> 1];
            hole = (hole - 1) >> 1;
        }
        entries[hole] = entry;
    }
}
