package citadel.engine.wire;

/** Turns one coordinate into a whole number of steps from the lower bound. */
final class Axis {
    private final double min;
    private final double max;
    private final int perUnit;
    private final int steps;

    /** The bounds are floats because clients receive them as floats, and must compute the same steps. */
    Axis(float min, float max, int perUnit) {
        this.min = min;
        this.max = max;
        this.perUnit = perUnit;
        this.steps = Math.toIntExact(Math.max(1, Math.round((this.max - this.min) * perUnit)));
    }

    int width() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(steps);
    }

    double clamp(double value) {
        return Math.max(min, Math.min(value, max));
    }

    int code(double value) {
        return (int) Math.min(steps, Math.round((clamp(value) - min) * perUnit));
    }
}
