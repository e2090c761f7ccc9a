package citadel.cluster.registry;

import java.time.Duration;

/** A time on both of this machine's clocks. The wall clock can be set back, and the other stops in a suspension. */
record Moment(long nanos, long wallMillis) {
    static Moment now() {
        return new Moment(System.nanoTime(), System.currentTimeMillis());
    }

    Moment plus(Duration time) {
        return new Moment(nanos + time.toNanos(), wallMillis + time.toMillis());
    }

    /** Whether both clocks say so. */
    boolean isAfter(Moment other) {
        return nanos - other.nanos > 0 && wallMillis > other.wallMillis;
    }
}
