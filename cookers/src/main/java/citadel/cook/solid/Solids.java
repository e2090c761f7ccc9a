package citadel.cook.solid;

import citadel.cook.geometry.Triangulator;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4d;
import org.locationtech.jts.algorithm.Orientation;

/** Closed simple solids, centred on the origin along all three axes, with faces in the groups of {@link Side}. */
public final class Solids {
    /** With this many sides to a circle, the middle of a sphere's largest face is 0.96% inside the sphere. */
    public static final int SIDES = 32;

    /** The groups that {@link Solids} puts faces in. */
    public static final class Side {
        /** Also a slope, and the treads of stairs. */
        public static final int TOP = 0;

        public static final int BOTTOM = 1;

        /** Curved sides, and the two flanks of a wedge or of stairs. */
        public static final int AROUND = 2;

        /** Towards -Z, as the risers of stairs are. */
        static final int FRONT = 3;

        static final int BACK = 4;

        /** Towards -X. */
        public static final int LEFT = 5;

        public static final int RIGHT = 6;

        private Side() {}
    }

    private Solids() {}

    public static Solid box(double width, double height, double depth) {
        double x = width / 2;
        double y = height / 2;
        int[] sides = {Side.BOTTOM, Side.RIGHT, Side.TOP, Side.LEFT};
        return prism(new double[] {-x, -y, x, -y, x, y, -x, y}, Triangulator.fan(4), depth, edge -> sides[edge]);
    }

    /** A ramp that rises towards +Z. */
    public static Solid wedge(double width, double height, double depth) {
        double z = depth / 2;
        double y = height / 2;
        int[] sides = {Side.BOTTOM, Side.BACK, Side.TOP};
        return profile(new double[] {-z, -y, z, -y, z, y}, Triangulator.fan(3), width, edge -> sides[edge]);
    }

    /** Equal steps, filled beneath, that climb towards +Z. The last tread is at the full height. */
    public static Solid stairs(double width, double height, double depth, int steps) {
        // From the foot of the tall end, which sees every other corner, up and then down the steps.
        double[] outline = new double[4 * steps + 4];
        for (int corner = 0; corner < outline.length / 2; corner++) {
            int back = corner / 2;
            int down = corner == 0 ? steps : (corner - 1) / 2;
            outline[2 * corner] = depth * (0.5 - (double) back / steps);
            outline[2 * corner + 1] = height * (0.5 - (double) down / steps);
        }
        return profile(outline, Triangulator.fan(2 * steps + 2), width, edge -> {
            if (edge == 0 || edge == 2 * steps + 1) {
                return edge == 0 ? Side.BACK : Side.BOTTOM;
            }
            return edge % 2 == 1 ? Side.TOP : Side.FRONT;
        });
    }

    /** Extrudes an outline of z, y pairs along X. */
    private static Solid profile(double[] outline, int[] cap, double width, IntUnaryOperator groupOfEdge) {
        Matrix4d quarterTurn = new Matrix4d(0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 1);
        return prism(outline, cap, width, groupOfEdge, Side.AROUND, Side.AROUND).transformed(quarterTurn);
    }

    /**
     * Extrudes an outline of x, y pairs along Z.
     *
     * @param cap the outline's triangles, in its own winding
     * @param groupOfEdge the group of the face from each corner to the next
     */
    public static Solid prism(double[] outline, int[] cap, double depth, IntUnaryOperator groupOfEdge) {
        return prism(outline, cap, depth, groupOfEdge, Side.FRONT, Side.BACK);
    }

    private static Solid prism(
            double[] outline, int[] cap, double depth, IntUnaryOperator groupOfEdge, int front, int back) {
        Solid.Builder solid = new Solid.Builder();
        int corners = outline.length / 2;
        boolean counterClockwise = Orientation.isCCWArea(Triangulator.ring(outline));
        double near = Math.abs(depth) / (counterClockwise ? 2 : -2);
        for (int i = 0; i < corners; i++) {
            solid.vertex(outline[2 * i], outline[2 * i + 1], near);
            solid.vertex(outline[2 * i], outline[2 * i + 1], -near);
        }
        for (int i = 0; i < cap.length; i += 3) {
            solid.face(counterClockwise ? back : front, 2 * cap[i], 2 * cap[i + 1], 2 * cap[i + 2]);
            solid.face(counterClockwise ? front : back, 2 * cap[i] + 1, 2 * cap[i + 2] + 1, 2 * cap[i + 1] + 1);
        }
        for (int i = 0; i < corners; i++) {
            int next = (i + 1) % corners;
            solid.face(groupOfEdge.applyAsInt(i), 2 * i, 2 * i + 1, 2 * next + 1, 2 * next);
        }
        return solid.build();
    }

    /** Stands along Y. */
    public static Solid cylinder(double radius, double height) {
        return lathe(SIDES, height, new double[] {radius, radius}, new double[] {-height / 2, height / 2});
    }

    public static Solid sphere(double radius) {
        return capsule(radius, 2 * radius);
    }

    /** Has evenly spaced rings between its poles on Y. The upper half alone fills the same height. */
    public static Solid ellipsoid(double radius, double height, int sides, int rings, boolean isHalf) {
        double[] radii = new double[rings];
        double[] heights = new double[rings];
        for (int i = 0; i < rings; i++) {
            double fromPole = Math.PI * (i + 1) / (rings + 1);
            double up = -StrictMath.cos(fromPole);
            radii[i] = radius * StrictMath.sin(fromPole);
            heights[i] = height * (isHalf ? Math.max(0, up) - 0.5 : up / 2);
        }
        return lathe(sides, height, radii, heights);
    }

    /** A capsule along Y. The height includes both caps. */
    public static Solid capsule(double radius, double height) {
        return capsule(radius, height, SIDES, SIDES / 4);
    }

    public static Solid capsule(double radius, double height, int sides, int ringsInCap) {
        double shaft = height / 2 - radius;
        int rings = shaft > 0 ? 2 * ringsInCap : 2 * ringsInCap - 1;
        double[] radii = new double[rings];
        double[] heights = new double[rings];
        for (int i = 0; i < ringsInCap; i++) {
            double fromPole = Math.PI / 2 * (i + 1) / ringsInCap;
            radii[i] = radius * StrictMath.sin(fromPole);
            heights[i] = -shaft - radius * StrictMath.cos(fromPole);
            radii[rings - 1 - i] = radii[i];
            heights[rings - 1 - i] = -heights[i];
        }
        return lathe(sides, height, radii, heights);
    }

    /**
     * Joins rings, from the lowest up, between two poles on Y that are {@code height} apart. Each ring's first corner
     * is on +Z. An end whose ring is level with its pole is a top or a bottom.
     */
    public static Solid lathe(int sides, double height, double[] radii, double[] heights) {
        Solid.Builder solid = new Solid.Builder();
        double[] angles = new double[sides];
        Arrays.setAll(angles, side -> side * (2 * Math.PI / sides));
        for (int ring = 0; ring < radii.length; ring++) {
            for (double angle : angles) {
                solid.vertex(radii[ring] * StrictMath.sin(angle), heights[ring], radii[ring] * StrictMath.cos(angle));
            }
        }
        int bottom = solid.vertex(0, -height / 2, 0);
        int top = solid.vertex(0, height / 2, 0);
        int lastRing = (radii.length - 1) * sides;
        int lowEnd = heights[0] == -height / 2 ? Side.BOTTOM : Side.AROUND;
        int highEnd = heights[radii.length - 1] == height / 2 ? Side.TOP : Side.AROUND;
        for (int side = 0; side < sides; side++) {
            int next = (side + 1) % sides;
            solid.face(lowEnd, bottom, next, side);
            for (int ring = 0; ring < lastRing; ring += sides) {
                solid.face(Side.AROUND, ring + side, ring + next, ring + sides + next, ring + sides + side);
            }
            solid.face(highEnd, top, lastRing + side, lastRing + next);
        }
        return solid.build();
    }
}
