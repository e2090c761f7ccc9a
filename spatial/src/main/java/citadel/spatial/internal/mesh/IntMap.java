package citadel.spatial.internal.mesh;

import java.util.Arrays;

/** A hash table from non-negative ints to ints, with linear probing. Look-ups allocate nothing. */
public final class IntMap {
    public static final int ABSENT = -1;

    private static final int LEAST_SLOTS = 8;

    /** On clearing, a table that is this many times too large is replaced instead of wiped. */
    private static final int OVERSIZE = 64;

    /** The key plus 1, so that 0 is an empty slot, and then the value. */
    private int[] slots = new int[2 * LEAST_SLOTS];

    private int size;

    public int size() {
        return size;
    }

    public int get(int key) {
        int at = find(key);
        return slots[at] == 0 ? ABSENT : slots[at + 1];
    }

    public boolean contains(int key) {
        return slots[find(key)] != 0;
    }

    public void put(int key, int value) {
        int at = find(key);
        slots[at + 1] = value;
        if (slots[at] == 0) {
            slots[at] = key + 1;
            if (8 * ++size > slots.length) {
                grow();
            }
        }
    }

    /** Treats the value as a count, which is absent at 0. */
    public void count(int key, int change) {
        int total = Math.max(0, get(key)) + change;
        if (total > 0) {
            put(key, total);
        } else {
            remove(key);
        }
    }

    public void remove(int key) {
        int hole = find(key);
        if (slots[hole] == 0) {
            return;
        }
        size--;
        int mask = slots.length - 1;
        for (int at = (hole + 2) & mask; slots[at] != 0; at = (at + 2) & mask) {
            if (((at - home(slots[at] - 1)) & mask) >= ((at - hole) & mask)) {
                slots[hole] = slots[at];
                slots[hole + 1] = slots[at + 1];
                hole = at;
            }
        }
        slots[hole] = 0;
    }

    public void clear() {
        if (slots.length > OVERSIZE * Math.max(size, 256)) {
            slots = new int[2 * LEAST_SLOTS];
        } else if (size > 0) {
            Arrays.fill(slots, 0);
        }
        size = 0;
    }

    private int find(int key) {
        int at = home(key);
        while (slots[at] != 0 && slots[at] != key + 1) {
            at = (at + 2) & (slots.length - 1);
        }
        return at;
    }

    private int home(int key) {
        return (key * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1) & ~1;
    }

    private void grow() {
        int[] old = slots;
        slots = new int[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from] != 0) {
                System.arraycopy(old, from, slots, find(old[from] - 1), 2);
            }
        }
    }
}
