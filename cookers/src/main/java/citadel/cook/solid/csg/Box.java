package citadel.cook.solid.csg;

import java.util.List;
import org.joml.Vector3d;

/** An axis-aligned box, whose corners are not changed once it is made. */
record Box(Vector3d min, Vector3d max) {
    static Box around(Vector3d[] points) {
        Box box = nothing();
        for (Vector3d point : points) {
            box.min.min(point);
            box.max.max(point);
        }
        return box;
    }

    static Box around(List<Facet> facets) {
        Box box = nothing();
        for (Facet facet : facets) {
            box.min.min(facet.box.min);
            box.max.max(facet.box.max);
        }
        return box;
    }

    private static Box nothing() {
        return new Box(new Vector3d(Double.POSITIVE_INFINITY), new Vector3d(Double.NEGATIVE_INFINITY));
    }

    boolean meets(Box other, double margin) {
        return min.x <= other.max.x + margin
                && min.y <= other.max.y + margin
                && min.z <= other.max.z + margin
                && other.min.x <= max.x + margin
                && other.min.y <= max.y + margin
                && other.min.z <= max.z + margin;
    }

    /** No part of the direction may be 0. */
    boolean meetsRay(Vector3d from, Vector3d direction) {
        double enter = 0;
        double leave = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double a = (min.get(axis) - from.get(axis)) / direction.get(axis);
            double b = (max.get(axis) - from.get(axis)) / direction.get(axis);
            enter = Math.max(enter, Math.min(a, b));
            leave = Math.min(leave, Math.max(a, b));
        }
        return enter <= leave;
    }

    double middle(int axis) {
        return (min.get(axis) + max.get(axis)) / 2;
    }

    double diagonal() {
        return min.distance(max);
    }

    /** The largest coordinate, by size. */
    double reach() {
        Vector3d far = new Vector3d(min).absolute().max(new Vector3d(max).absolute());
        return far.get(far.maxComponent());
    }
}
