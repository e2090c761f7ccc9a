package citadel.spatial.internal.bake;

import citadel.map.IntList;
import citadel.spatial.internal.bake.Division.Line;
import citadel.spatial.internal.mesh.Heights;
import citadel.spatial.internal.mesh.Planar;
import citadel.spatial.internal.mesh.PolygonMesh;
import java.util.Arrays;

/**
 * Splits the polygons of a mesh whose corners are floats. A new corner seldom lies exactly on its edge, so it makes one
 * of the two polygons there slightly concave. Every cut keeps all of a polygon's edges visible from its middle, which
 * stops a sliver from turning inside out. At the end, {@link #addConvexParts} splits the concave ones.
 */
final class PolygonSplitter {
    static final int NO_EDGE = -1;

    private final HalfEdges mesh;
    private final Heights heights;
    private final double tolerance;

    /** A cut goes through a corner that is within the tolerance of where its line crosses an edge. */
    PolygonSplitter(HalfEdges mesh, Heights heights, double tolerance) {
        this.mesh = mesh;
        this.heights = heights;
        this.tolerance = tolerance;
    }

    /** A half-edge of the part on each side of a line, or {@link #NO_EDGE} where there is no such part. */
    record Parts(int left, int right) {}

    /** {@code parent} is the polygon of the undivided mesh that this one is a part of. */
    Parts cut(int polygon, int parent, Line line) {
        int leftmost = polygon;
        int rightmost = polygon;
        for (int edge : mesh.loop(polygon)) {
            leftmost = distance(edge, line) > distance(leftmost, line) ? edge : leftmost;
            rightmost = distance(edge, line) < distance(rightmost, line) ? edge : rightmost;
        }
        // Earlier cuts have moved corners, so a part may be thinner than it was planned.
        if (distance(leftmost, line) > tolerance / 8 && distance(rightmost, line) < -tolerance / 8) {
            int intoRight = crossing(leftmost, parent, line, 1);
            int intoLeft = intoRight == NO_EDGE ? NO_EDGE : crossing(rightmost, parent, line, -1);
            if (intoLeft != NO_EDGE && trySplit(intoLeft, intoRight)) {
                return new Parts(intoLeft, intoRight);
            }
        }
        return distance(leftmost, line) + distance(rightmost, line) > 0
                ? new Parts(polygon, NO_EDGE)
                : new Parts(NO_EDGE, polygon);
    }

    private double distance(int edge, Line line) {
        return line.leftOf(mesh.x(edge), mesh.z(edge));
    }

    /** Walks from a corner on one side to the line, and returns the half-edge that starts there. */
    private int crossing(int from, int parent, Line line, int side) {
        int edge = from;
        while (side * distance(mesh.next(edge), line) > 0) {
            edge = mesh.next(edge);
        }
        double before = Math.abs(distance(edge, line));
        double after = Math.abs(distance(mesh.next(edge), line));
        double fraction = before / (before + after);
        // The tolerance is measured along the edge. If it were measured from the line, a shallow cut would leave a long
        // wedge on the wrong side.
        double length = Planar.distance(mesh.x(edge), mesh.z(edge), mesh.x(mesh.next(edge)), mesh.z(mesh.next(edge)));
        if (Math.min(fraction, 1 - fraction) * length <= tolerance) {
            return before < after ? edge : mesh.next(edge);
        }
        return insertCorner(
                edge,
                parent,
                Planar.lerp(mesh.x(edge), mesh.x(mesh.next(edge)), fraction),
                Planar.lerp(mesh.z(edge), mesh.z(mesh.next(edge)), fraction));
    }

    /**
     * Tries the floats around the point. On a wall it rejects any that would jut into the polygon, because paths would
     * turn there.
     */
    private int insertCorner(int edge, int parent, double x, double z) {
        int twin = mesh.twin(edge);
        for (float cornerX : floatsNear(x)) {
            for (float cornerZ : floatsNear(z)) {
                if (staysInView(edge, cornerX, cornerZ)
                        && (twin == PolygonMesh.WALL
                                ? mesh.side(edge, cornerX, cornerZ) <= 0
                                : staysInView(twin, cornerX, cornerZ))) {
                    return mesh.splitEdge(edge, cornerX, (float) heights.at(parent, x, z), cornerZ);
                }
            }
        }
        return NO_EDGE;
    }

    private static float[] floatsNear(double value) {
        float nearest = (float) value;
        return nearest == value
                ? new float[] {nearest}
                : new float[] {nearest, nearest < value ? Math.nextUp(nearest) : Math.nextDown(nearest)};
    }

    /** Whether the edge still faces its polygon's middle with a new corner in it. A polygon with no area passes. */
    private boolean staysInView(int edge, double x, double z) {
        double[] middle = middle(mesh.loop(edge));
        int end = mesh.next(edge);
        return mesh.side(edge, middle[0], middle[1]) <= 0
                || (Planar.side(mesh.x(edge), mesh.z(edge), x, z, middle[0], middle[1]) > 0
                        && Planar.side(x, z, mesh.x(end), mesh.z(end), middle[0], middle[1]) > 0);
    }

    private boolean trySplit(int first, int second) {
        boolean sound = isInView(corners(first, second)) && isInView(corners(second, first));
        if (sound) {
            mesh.splitPolygon(first, second);
        }
        return sound;
    }

    /** The half-edges from one to another of the same polygon, both included. */
    private int[] corners(int from, int to) {
        int[] loop = mesh.loop(from);
        int last = 0;
        while (loop[last] != to) {
            last++;
        }
        return Arrays.copyOf(loop, last + 1);
    }

    private boolean isInView(int[] corners) {
        double[] middle = middle(corners);
        for (int i = 0; i < corners.length; i++) {
            int from = corners[i];
            int to = corners[(i + 1) % corners.length];
            if (Planar.side(mesh.x(from), mesh.z(from), mesh.x(to), mesh.z(to), middle[0], middle[1]) <= 0) {
                return false;
            }
        }
        return corners.length > 2;
    }

    private double[] middle(int[] corners) {
        double[] sum = new double[2];
        for (int corner : corners) {
            sum[0] += mesh.x(corner);
            sum[1] += mesh.z(corner);
        }
        return new double[] {sum[0] / corners.length, sum[1] / corners.length};
    }

    /** Splits a polygon at each concave corner, without adding vertices, and collects one half-edge of every part. */
    void addConvexParts(int polygon, IntList parts) {
        int[] loop = mesh.loop(polygon);
        for (int edge : loop) {
            int dent = mesh.next(edge);
            if (mesh.side(edge, mesh.x(mesh.next(dent)), mesh.z(mesh.next(dent))) < 0) {
                int opposite = squarestFrom(dent, loop);
                if (opposite != NO_EDGE && trySplit(dent, opposite)) {
                    addConvexParts(dent, parts);
                    addConvexParts(opposite, parts);
                    return;
                }
            }
        }
        parts.add(polygon);
    }

    /** The corner that lies most nearly at a right angle from the start of a half-edge. */
    private int squarestFrom(int edge, int[] loop) {
        int best = NO_EDGE;
        double bestSine = 0;
        for (int corner : loop) {
            double side = mesh.side(edge, mesh.x(corner), mesh.z(corner));
            double length = Planar.distance(mesh.x(edge), mesh.z(edge), mesh.x(corner), mesh.z(corner));
            if (side > bestSine * length) {
                best = corner;
                bestSine = side / length;
            }
        }
        return best;
    }
}
