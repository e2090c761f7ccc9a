package citadel.cook.solid;

import org.joml.Vector3d;

/** An axis-aligned box. Its corners are changed only by the code that measures it. */
public record Box(Vector3d min, Vector3d max) {
    public static Box around(Vector3d[] points) {
        Box box = nothing();
        for (Vector3d point : points) {
            box.add(point);
        }
        return box;
    }

    /** A box that holds no point yet. */
    public static Box nothing() {
        return new Box(new Vector3d(Double.POSITIVE_INFINITY), new Vector3d(Double.NEGATIVE_INFINITY));
    }

    /** Grows to hold the point. */
    public void add(Vector3d point) {
        min.min(point);
        max.max(point);
    }

    public Vector3d size() {
        return new Vector3d(max).sub(min);
    }

    public boolean meets(Box other, double margin) {
        return min.x <= other.max.x + margin
                && min.y <= other.max.y + margin
                && min.z <= other.max.z + margin
                && other.min.x <= max.x + margin
                && other.min.y <= max.y + margin
                && other.min.z <= max.z + margin;
    }

    /** No part of the direction may be 0. */
    public boolean meetsRay(Vector3d from, Vector3d direction) {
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

    public double middle(int axis) {
        return (min.get(axis) + max.get(axis)) / 2;
    }

    public double diagonal() {
        return min.distance(max);
    }

    /** The largest coordinate, by size. */
    public double reach() {
        Vector3d far = new Vector3d(min).absolute().max(new Vector3d(max).absolute());
        return far.get(far.maxComponent());
    }
}
