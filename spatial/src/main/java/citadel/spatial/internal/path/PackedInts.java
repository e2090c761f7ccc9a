package citadel.spatial.internal.path;

/** Arithmetic on four 15-bit numbers in a long at once (Lamport, 1975), since Java 17 has no vector instructions. */
final class PackedInts {
    static final int COUNT = 4;
    static final int MAX = 0x7fff;
    static final long ALL_MAX = 0x7fff_7fff_7fff_7fffL;

    private static final long GUARDS = ~ALL_MAX;

    private PackedInts() {}

    static long all(int value) {
        return value * 0x0001_0001_0001_0001L;
    }

    static int get(long lanes, int index) {
        return (int) (lanes >>> (16 * index)) & MAX;
    }

    static long max(long a, long b) {
        return b + excess(a, b);
    }

    static long min(long a, long b) {
        return a - excess(a, b);
    }

    /** Adds each pair, saturating at {@link #MAX}. */
    static long add(long a, long b) {
        long sum = a + b;
        return (sum | fill(sum & GUARDS)) & ALL_MAX;
    }

    /** The mean of each pair, rounded down. */
    static long mean(long a, long b) {
        return ((a + b) >>> 1) & ALL_MAX;
    }

    /** The distance between a and b, less 1 where a is the smaller. */
    static long gap(long a, long b) {
        long difference = (a | GUARDS) - b;
        return ~(difference ^ fill(difference & GUARDS)) & ALL_MAX;
    }

    static int greatest(long lanes) {
        long pairs = max(lanes, lanes >>> 32);
        return Math.max(get(pairs, 0), get(pairs, 1));
    }

    /** Returns a - b for each pair, or 0 where that would be negative. */
    private static long excess(long a, long b) {
        long difference = (a | GUARDS) - b;
        return difference & fill(difference & GUARDS);
    }

    /** Turns each set guard bit into a lane of ones. */
    private static long fill(long guards) {
        return guards - (guards >>> 15);
    }
}
