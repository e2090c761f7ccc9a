package citadel.spatial.internal.mesh;

import citadel.map.Bounds;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Measures, clips and samples a convex outline of x, z pairs. */
public final class ConvexArea {
    private ConvexArea() {}

    public static double area(double[] outline) {
        double area = 0;
        for (int i = 4; i < outline.length; i += 2) {
            area += fanArea(outline, i);
        }
        return area;
    }

    /** The part of the outline within a box, by the method of Sutherland and Hodgman (1974). */
    public static double[] clip(double[] outline, Bounds box) {
        double[] withinX = keepBelow(
                keepBelow(outline, 1, 0, box.max().x()), -1, 0, -box.min().x());
        return keepBelow(
                keepBelow(withinX, 0, 1, box.max().z()), 0, -1, -box.min().z());
    }

    /** The part of the outline that reaches no farther than a limit in a direction. */
    public static double[] keepBelow(double[] outline, double directionX, double directionZ, double limit) {
        double[] kept = new double[2 * outline.length];
        int size = 0;
        for (int i = 0; i < outline.length; i += 2) {
            int next = (i + 2) % outline.length;
            double here = limit - directionX * outline[i] - directionZ * outline[i + 1];
            double there = limit - directionX * outline[next] - directionZ * outline[next + 1];
            if (here >= 0) {
                kept[size++] = outline[i];
                kept[size++] = outline[i + 1];
            }
            if (here * there < 0) {
                kept[size++] = Planar.lerp(outline[i], outline[next], here / (here - there));
                kept[size++] = Planar.lerp(outline[i + 1], outline[next + 1], here / (here - there));
            }
        }
        return Arrays.copyOf(kept, size);
    }

    /** Sets x and z of the result to a uniform point of an outline that has at least three corners. */
    public static void sample(double[] outline, RandomGenerator random, MeshPoint result) {
        double remaining = random.nextDouble() * area(outline);
        int i = 4;
        for (; i + 2 < outline.length && remaining >= fanArea(outline, i); i += 2) {
            remaining -= fanArea(outline, i);
        }
        double outward = Math.sqrt(random.nextDouble());
        double across = random.nextDouble();
        result.x = Planar.lerp(outline[0], Planar.lerp(outline[i - 2], outline[i], across), outward);
        result.z = Planar.lerp(outline[1], Planar.lerp(outline[i - 1], outline[i + 1], across), outward);
    }

    private static double fanArea(double[] outline, int i) {
        return Math.abs(Planar.side(outline[0], outline[1], outline[i - 2], outline[i - 1], outline[i], outline[i + 1]))
                / 2;
    }
}
