package citadel.spatial.nav;

import citadel.map.Bounds;
import citadel.spatial.mesh.MeshPoint;
import citadel.spatial.mesh.Plan;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Measures, clips and samples a convex outline of x, z pairs. */
final class ConvexArea {
    private ConvexArea() {}

    static double area(double[] outline) {
        double area = 0;
        for (int i = 4; i < outline.length; i += 2) {
            area += fanArea(outline, i);
        }
        return area;
    }

    /** The part of the outline within a box, by the method of Sutherland and Hodgman (1974). */
    static double[] clip(double[] outline, Bounds box) {
        double[] withinX = keepBelow(
                keepBelow(outline, 0, 1, box.max().x()), 0, -1, -box.min().x());
        return keepBelow(
                keepBelow(withinX, 1, 1, box.max().z()), 1, -1, -box.min().z());
    }

    private static double[] keepBelow(double[] outline, int axis, int sign, double limit) {
        double[] kept = new double[2 * outline.length];
        int size = 0;
        for (int i = 0; i < outline.length; i += 2) {
            int next = (i + 2) % outline.length;
            double here = limit - sign * outline[i + axis];
            double there = limit - sign * outline[next + axis];
            if (here >= 0) {
                kept[size++] = outline[i];
                kept[size++] = outline[i + 1];
            }
            if (here * there < 0) {
                kept[size++] = Plan.lerp(outline[i], outline[next], here / (here - there));
                kept[size++] = Plan.lerp(outline[i + 1], outline[next + 1], here / (here - there));
            }
        }
        return Arrays.copyOf(kept, size);
    }

    /** Sets x and z of the result to a uniform point of an outline that has at least three corners. */
    static void sample(double[] outline, RandomGenerator random, MeshPoint result) {
        double remaining = random.nextDouble() * area(outline);
        int i = 4;
        for (; i + 2 < outline.length && remaining >= fanArea(outline, i); i += 2) {
            remaining -= fanArea(outline, i);
        }
        double outward = Math.sqrt(random.nextDouble());
        double across = random.nextDouble();
        result.x = Plan.lerp(outline[0], Plan.lerp(outline[i - 2], outline[i], across), outward);
        result.z = Plan.lerp(outline[1], Plan.lerp(outline[i - 1], outline[i + 1], across), outward);
    }

    private static double fanArea(double[] outline, int i) {
        return Math.abs(Plan.side(outline[0], outline[1], outline[i - 2], outline[i - 1], outline[i], outline[i + 1]))
                / 2;
    }
}
