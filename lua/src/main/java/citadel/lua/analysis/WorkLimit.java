package citadel.lua.analysis;

import java.time.Duration;

/** Bounds the time of one analysis. It counts steps, so that a script gives the same result on every machine. */
final class WorkLimit {
    /** A step is about one instruction for one thing that its input may be. */
    static final int MAX_STEPS = 500_000;

    /** For a script whose steps are unusually slow, such as one that walks a large table whose keys were removed. */
    static final Duration MAX_TIME = Duration.ofSeconds(2);

    private static final int STEPS_BETWEEN_CHECKS = 256;

    private final long startNanos = System.nanoTime();
    private int steps;
    private int nextCheck;

    void spend(int more) {
        steps += more;
        if (steps > nextCheck) {
            nextCheck = steps + STEPS_BETWEEN_CHECKS;
            // By the real clock, since the point is to give the lobby's thread back.
            if (steps > MAX_STEPS || System.nanoTime() - startNanos > MAX_TIME.toNanos()) {
                throw new Exceeded();
            }
        }
    }

    static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Exceeded() {
            super(null, null, false, false);
        }
    }
}
