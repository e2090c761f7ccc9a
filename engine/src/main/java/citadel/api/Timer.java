package citadel.api;

/** A task that {@link Scope#after} or {@link Scope#every} has scheduled. Use it on the thread of its room. */
public interface Timer {
    /**
     * Keeps the task from running again. A task may cancel its own timer.
     *
     * @return false if it had been cancelled already, or was to run once and has run
     */
    boolean cancel();
}
