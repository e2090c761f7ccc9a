package citadel.lua.vm;

/**
 * Extra time for the calls of one program. The JVM interprets a new class for up to 60,000 turns of its loops, some
 * twenty times slower than it will run later, and a hook should not fail for that. Safe on any thread.
 */
final class WarmUpTime {
    private static final long NANOS_PER_CLASS = 100_000_000;

    /** This is also the most that a runaway script can gain, once. */
    private static final long MAX_NANOS = 300_000_000;

    private long nanos;

    /** A class has been generated. */
    synchronized void earn() {
        nanos = Math.min(nanos + NANOS_PER_CLASS, MAX_NANOS);
    }

    /** Spends up to so many nanoseconds, and gives how many there were. */
    synchronized long take(long wanted) {
        long granted = Math.min(wanted, nanos);
        nanos -= granted;
        return granted;
    }
}
