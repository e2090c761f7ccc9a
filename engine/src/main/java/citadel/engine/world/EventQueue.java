package citadel.engine.world;

import citadel.api.LimitException;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * The events of a world that game logic has not yet been told of. None is ever dropped. Instead the world stands still
 * while its events are behind, and game logic may not add to a long queue.
 */
public final class EventQueue {
    private static final int MAX_WAITING = 100_000;

    private final Queue<Runnable> queue = new ArrayDeque<>();
    private long roundNanos = Long.MAX_VALUE;
    private Runnable onOverrun = () -> {};
    private boolean behind;

    EventQueue() {}

    /** Ends a round of events after this long by the real clock, to free the thread for other rooms. */
    public void limitRounds(long nanos, Runnable onOverrun) {
        this.roundNanos = nanos;
        this.onOverrun = onOverrun;
    }

    /** Runs one round of events, in the order they were posted. Events that they post wait for the next round. */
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
    public boolean isBehind() {
        return behind;
    }

    void add(Runnable event) {
        queue.add(event);
    }
}
