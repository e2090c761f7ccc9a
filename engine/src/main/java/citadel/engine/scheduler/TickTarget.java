package citadel.engine.scheduler;

/** What the ticker thread of {@link RoomThreads} drives. */
public interface TickTarget {
    /** Rooms tick in this many groups, spread over the period, so that a message never waits behind all their ticks. */
    int GROUPS = 10;

    /**
     * Moves one group's world time on and wakes its rooms. It does not wait for them.
     *
     * @param worldNanos the time since ticking began
     * @param tick false if only a snapshot is due, which wakes only the worlds that have actors
     * @param deadlineNanos the {@link #nanoTime} after which a tick counts as late
     */
    void advance(int group, long worldNanos, boolean tick, long deadlineNanos);

    long nanoTime();

    /** Where a task of the ticker reports a failure. */
    InternalErrors errors();
}
