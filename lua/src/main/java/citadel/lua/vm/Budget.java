package citadel.lua.vm;

import java.time.Duration;

/** The processor time that one call may use. The memory limit holds under any budget. */
public record Budget(long nanos) {
    /** No deadline. */
    public static final Budget NONE = new Budget(Long.MAX_VALUE);

    public Budget {
        if (nanos <= 0) {
            throw new IllegalArgumentException("a budget must be positive, not " + nanos + " ns");
        }
    }

    public static Budget of(Duration time) {
        return new Budget(time.toNanos());
    }
}
