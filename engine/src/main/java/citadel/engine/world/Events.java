package citadel.engine.world;

import citadel.api.LimitException;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * What has happened in a world and game code has yet to hear of. Overflow rule: nothing is dropped, but the world
 * stands still while its events are behind, and scripts may not add to a long queue.
 */
public final class Events {
    private static final int MAX_WAITING = 100_000;

    private final Queue<Runnable> queue = new ArrayDeque<>();
    private long roundNanos = Long.MAX_VALUE;
    private Runnable onOverrun = () -> {};
    private boolean behind;

    Events() {}

    /** Cuts a round short after so long by the real clock, since the point is to give the thread back. */
    public void limitRounds(long nanos, Runnable onOverrun) {
        this.roundNanos = nanos;
        this.onOverrun = onOverrun;
    }

    /** Fires them in the order they were posted. Those that they post in turn wait for the next round. */
    public void fire() {
        if (queue.isEmpty()) {
            return;
        }
        long start = System.nanoTime();
        int left = queue.size();
        do {
            queue.remove().run();
        } while (--left > 0 && System.nanoTime() - start < roundNanos);
        behind = left > 0;
        if (behind) {
            onOverrun.run();
        }
    }

    /** Refuses a change that could add events to a long queue. {@code changes} names its kind, in the plural. */
    public void checkSpaceFor(String changes) {
        if (queue.size() >= MAX_WAITING) {
            throw new LimitException(
                    MAX_WAITING + " events wait for the next step; spread the " + changes + " over several ticks");
        }
    }

    public int waiting() {
        return queue.size();
    }

    /** Whether the last round was cut short. */
    public boolean areBehind() {
        return behind;
    }

    void add(Runnable event) {
        queue.add(event);
    }
}
