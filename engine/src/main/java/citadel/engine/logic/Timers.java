package citadel.engine.logic;

import citadel.api.LimitException;
import citadel.api.Scope;
import citadel.api.Timer;
import citadel.engine.session.RoomServices;
import java.time.Duration;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The timers of one room or of the lobby. For that room's thread. */
final class Timers {
    private static final long ONCE = -1;
    /** About thirty years, which keeps sums of times within a long. */
    private static final Duration MAX_DELAY = Duration.ofSeconds(1_000_000_000);

    /** A tick's period is rounded to nanoseconds, so 30 ticks at 60 Hz are a little short of half a second. */
    private static final long TOLERANCE_NANOS = 100_000;

    private static final long NO_TICK = Long.MIN_VALUE;

    private final class Entry implements Timer, Comparable<Entry> {
        final long sequence = ++lastSequence;
        final Runnable task;
        final long periodNanos;
        long dueNanos;
        /** The round in which it was last set. It cannot fire in that round, or a delay of 0 would loop. */
        long setInRound = round;

        Entry(Runnable task, long dueNanos, long periodNanos) {
            this.task = task;
            this.dueNanos = dueNanos;
            this.periodNanos = periodNanos;
        }

        @Override
        public boolean cancel() {
            room.checkThread();
            return queue.remove(this);
        }

        @Override
        public int compareTo(Entry other) {
            int byTime = Long.compare(dueNanos, other.dueNanos);
            return byTime != 0 ? byTime : Long.compare(sequence, other.sequence);
        }
    }

    private final NavigableSet<Entry> queue = new TreeSet<>();
    private final LongSupplier nanoClock;
    private final RoomServices room;
    private final long originNanos;
    private long lastSequence;
    private long round;
    private long roundNanos;
    /** When the tick that is under way was due. */
    private long tickNanos = NO_TICK;

    Timers(LongSupplier nanoClock, RoomServices room) {
        this.nanoClock = nanoClock;
        this.room = room;
        originNanos = nanoClock.getAsLong();
    }

    Timer start(Duration delay, boolean repeats, Runnable task) {
        room.checkThread();
        if (queue.size() == Scope.MAX_TIMERS) {
            throw new LimitException(
                    "a room may have " + Scope.MAX_TIMERS + " timers; cancel those it no longer needs");
        }
        long nanos = delay.isNegative() ? 0 : (delay.compareTo(MAX_DELAY) < 0 ? delay : MAX_DELAY).toNanos();
        long from = tickNanos == NO_TICK ? now() : tickNanos;
        Entry entry = new Entry(Objects.requireNonNull(task), from + nanos, repeats ? nanos : ONCE);
        queue.add(entry);
        return entry;
    }

    /**
     * Until {@link #endTick}, delays count from the time at which the tick was due. Every tick runs a little late, so a
     * delay of a whole number of ticks would otherwise miss its tick half of the time.
     *
     * @param deadlineNanos when the next tick is due
     */
    void beginTick(long deadlineNanos, long periodNanos) {
        long now = nanoClock.getAsLong();
        // At most one period back, or timers would fire early after a long pause of the process.
        tickNanos = Math.max(now, Math.min(deadlineNanos, now + periodNanos)) - periodNanos - originNanos;
    }

    void endTick() {
        tickNanos = NO_TICK;
    }

    /** Fixes the time that {@link #nextDue} goes by until the next round. Returns false if no timer is set. */
    boolean beginRound() {
        round++;
        roundNanos = now() + TOLERANCE_NANOS;
        return !queue.isEmpty();
    }

    /** Takes the task that has been due the longest, and sets its timer again if it repeats. */
    @Nullable
    Runnable nextDue() {
        Entry due = null;
        for (Entry entry : queue) {
            if (entry.dueNanos > roundNanos || entry.setInRound != round) {
                due = entry;
                break;
            }
        }
        if (due == null || due.dueNanos > roundNanos) {
            return null;
        }
        queue.remove(due);
        if (due.periodNanos != ONCE) {
            due.dueNanos = nextTime(due);
            due.setInRound = round;
            queue.add(due);
        }
        return due.task;
    }

    /** Removes them all, and returns what puts them back in place of any new ones. */
    Runnable setAside() {
        List<Entry> old = List.copyOf(queue);
        queue.clear();
        return () -> {
            queue.clear();
            queue.addAll(old);
        };
    }

    /** Keeps to the beat, so that late ticks add up to no drift, but makes up for one missed beat at most. */
    private long nextTime(Entry timer) {
        long next = timer.dueNanos + timer.periodNanos;
        return roundNanos - next < timer.periodNanos ? Math.max(next, roundNanos) : roundNanos + timer.periodNanos;
    }

    private long now() {
        return nanoClock.getAsLong() - originNanos;
    }
}
