package citadel.cook.blocks;

/**
 * Where faces that may be merged lie, in lattice units. A point (u, v) of the plane is at {@code offset + slopeU * u +
 * slopeV * v} along the axis.
 *
 * @param positive whether the faces look along the axis, and not against it
 */
record Plane(int axis, boolean positive, int offset, int slopeU, int slopeV, String surface) {
    /** On a wall u is the height, so that a ramp's flank is a {@link Trapezoid}. */
    int axisU() {
        return axis == CellBox.Y ? CellBox.X : CellBox.Y;
    }

    int axisV() {
        return axis == CellBox.Z ? CellBox.X : CellBox.Z;
    }

    /** Whether a loop that turns from u towards v is counter-clockwise as seen from outside. */
    boolean turnsOutwards() {
        return positive == (axis == CellBox.X);
    }

    Plane moved(int u, int v, int along) {
        return new Plane(axis, positive, offset + along - slopeU * u - slopeV * v, slopeU, slopeV, surface);
    }

    /** Gives x, y and z. */
    int[] point(int u, int v) {
        int[] point = new int[3];
        point[axis] = offset + slopeU * u + slopeV * v;
        point[axisU()] = u;
        point[axisV()] = v;
        return point;
    }
}
