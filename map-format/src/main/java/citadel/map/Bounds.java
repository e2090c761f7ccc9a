package citadel.map;

import java.util.List;

/** An axis-aligned box. */
public record Bounds(Vec3 min, Vec3 max) {
    public static final Bounds EMPTY = new Bounds(Vec3.ZERO, Vec3.ZERO);

    /** The box round the points, or {@link #EMPTY} if there are none. */
    public static Bounds of(List<Vec3> points) {
        Bounds box = points.isEmpty() ? EMPTY : new Bounds(points.get(0), points.get(0));
        for (Vec3 point : points) {
            box = box.including(point);
        }
        return box;
    }

    /** This box, grown to hold a point. */
    public Bounds including(Vec3 p) {
        return new Bounds(
                new Vec3(Math.min(min.x(), p.x()), Math.min(min.y(), p.y()), Math.min(min.z(), p.z())),
                new Vec3(Math.max(max.x(), p.x()), Math.max(max.y(), p.y()), Math.max(max.z(), p.z())));
    }

    public Vec3 size() {
        return max.minus(min);
    }

    public Vec3 center() {
        return min.plus(max).times(0.5);
    }
}
