package citadel.cook.frame;

/** A weighted tally of lengths, in steps of an eighth of a doubling. Not thread-safe. */
final class LengthHistogram {
    /** A positive float's exponent and first three mantissa bits are its step. */
    private static final int STEP_SHIFT = 20;

    private final double[] weights = new double[1 << (31 - STEP_SHIFT)];
    private double total;

    void add(double length, double weight) {
        weights[Float.floatToRawIntBits((float) length) >>> STEP_SHIFT] += weight;
        total += weight;
    }

    /** Returns 0 if nothing was added. */
    double median() {
        int step = 0;
        for (double below = weights[0]; below < total / 2; below += weights[step]) {
            step++;
        }
        return Float.intBitsToFloat(step << STEP_SHIFT);
    }
}
