package citadel.map;

/** How to read a map's coordinates: which way is up, and how long a metre is. */
public record Frame(UpAxis up, double unitsPerMeter) {
    public static final double MIN_UNITS_PER_METER = 1e-3;
    public static final double MAX_UNITS_PER_METER = 1e6;
    public static final Frame Y_UP_METERS = new Frame(UpAxis.Y, 1);

    public Frame {
        if (!isValidScale(unitsPerMeter)) {
            throw new IllegalArgumentException("units per metre out of range: " + unitsPerMeter);
        }
    }

    public static boolean isValidScale(double unitsPerMeter) {
        return unitsPerMeter >= MIN_UNITS_PER_METER && unitsPerMeter <= MAX_UNITS_PER_METER;
    }
}
