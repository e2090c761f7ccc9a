package citadel.spatial.internal.collision;

import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Slow and plain geometry, which shares no method with the sweeps that it checks. */
public final class Distances {
    private Distances() {}

    /** From a segment to a triangle, by narrowing down on the segment's nearest point. */
    public static double segmentToTriangle(Vec3 from, Vec3 to, Vec3 a, Vec3 b, Vec3 c) {
        if (from.equals(to)) {
            return Math.sqrt(TriangleDistance.squared(from, a, b, c));
        }
        Vec3 line = to.minus(from);
        return Math.sqrt(least(t -> TriangleDistance.squared(from.plus(line.times(t)), a, b, c)));
    }

    /** The least value from 0 to 1 of a convex function, by golden section. */
    public static double least(DoubleUnaryOperator function) {
        return function.applyAsDouble(placeOfLeast(function));
    }

    public static double placeOfLeast(DoubleUnaryOperator function) {
        double ratio = (Math.sqrt(5) - 1) / 2;
        double low = 0;
        double high = 1;
        double atLeft = function.applyAsDouble(1 - ratio);
        double atRight = function.applyAsDouble(ratio);
        for (int i = 0; i < 36; i++) {
            if (atLeft <= atRight) {
                high = low + ratio * (high - low);
                atRight = atLeft;
                atLeft = function.applyAsDouble(high - ratio * (high - low));
            } else {
                low = high - ratio * (high - low);
                atLeft = atRight;
                atRight = function.applyAsDouble(low + ratio * (high - low));
            }
        }
        return (low + high) / 2;
    }

    /** Whether any of a triangle is left when it is clipped to a box. */
    public static boolean boxMeetsTriangle(Vec3 centre, Vec3 half, Vec3 a, Vec3 b, Vec3 c) {
        List<Vec3> polygon = List.of(a.minus(centre), b.minus(centre), c.minus(centre));
        for (Vec3 axis : List.of(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1))) {
            polygon = clip(clip(polygon, axis, half.dot(axis)), axis.times(-1), half.dot(axis));
        }
        return !polygon.isEmpty();
    }

    private static List<Vec3> clip(List<Vec3> polygon, Vec3 normal, double limit) {
        List<Vec3> kept = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            Vec3 from = polygon.get(i);
            Vec3 to = polygon.get((i + 1) % polygon.size());
            double fromOver = from.dot(normal) - limit;
            double toOver = to.dot(normal) - limit;
            if (fromOver <= 0) {
                kept.add(from);
            }
            if ((fromOver <= 0) != (toOver <= 0)) {
                kept.add(from.plus(to.minus(from).times(fromOver / (fromOver - toOver))));
            }
        }
        return kept;
    }
}
