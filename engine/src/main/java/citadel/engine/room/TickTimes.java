package citadel.engine.room;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;

/** How long a room's latest ticks took. The room's strand writes, with no lock or fence, and any thread may read. */
final class TickTimes {
    private static final int KEPT = 128;

    private final AtomicIntegerArray micros = new AtomicIntegerArray(KEPT);
    private final AtomicLong count = new AtomicLong();
    private long nanosSinceTick;

    /** The wakes between two ticks count toward the later one. */
    void addWake(long nanos, boolean tick) {
        nanosSinceTick += nanos;
        if (tick) {
            long ticks = count.getPlain();
            micros.setPlain((int) (ticks % KEPT), (int) Math.min(nanosSinceTick / 1000, Integer.MAX_VALUE));
            count.setRelease(ticks + 1);
            nanosSinceTick = 0;
        }
    }

    /** Returns microseconds, oldest first. A new room has fewer. */
    int[] latest(int wanted) {
        long ticks = count.getAcquire();
        int[] latest = new int[(int) Math.min(Math.min(wanted, KEPT), ticks)];
        for (int i = 0; i < latest.length; i++) {
            latest[i] = micros.getOpaque((int) ((ticks - latest.length + i) % KEPT));
        }
        return latest;
    }
}
