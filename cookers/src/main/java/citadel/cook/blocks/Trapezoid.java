package citadel.cook.blocks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The part of a plane from v0 to v1 that lies between the lines {@code u = low + lowSlope * v} and {@code u = high +
 * highSlope * v}. A slope is -1, 0 or 1, and the lines may meet at one end.
 */
record Trapezoid(int v0, int v1, int low, int lowSlope, int high, int highSlope) {
    int lowAt(int v) {
        return low + lowSlope * v;
    }

    int highAt(int v) {
        return high + highSlope * v;
    }

    boolean isRectangle() {
        return lowSlope == 0 && highSlope == 0;
    }

    Trapezoid between(int from, int to) {
        return new Trapezoid(from, to, low, lowSlope, high, highSlope);
    }

    Trapezoid moved(int u, int v) {
        return new Trapezoid(v0 + v, v1 + v, low + u - lowSlope * v, lowSlope, high + u - highSlope * v, highSlope);
    }

    /** Its three or four corners in space, counter-clockwise as seen from outside. */
    List<int[]> corners(Plane plane) {
        List<int[]> corners = new ArrayList<>(4);
        corners.add(plane.point(lowAt(v0), v0));
        if (highAt(v0) != lowAt(v0)) {
            corners.add(plane.point(highAt(v0), v0));
        }
        corners.add(plane.point(highAt(v1), v1));
        if (highAt(v1) != lowAt(v1)) {
            corners.add(plane.point(lowAt(v1), v1));
        }
        if (!plane.turnsOutwards()) {
            Collections.reverse(corners);
        }
        return corners;
    }
}
