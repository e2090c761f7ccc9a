package citadel.map;

/** An axis-aligned box. */
public record Bounds(Vec3 min, Vec3 max) {
    public static final Bounds EMPTY = new Bounds(Vec3.ZERO, Vec3.ZERO);

    public Vec3 size() {
        return max.minus(min);
    }

    public Vec3 center() {
        return min.plus(max).times(0.5);
    }
}
