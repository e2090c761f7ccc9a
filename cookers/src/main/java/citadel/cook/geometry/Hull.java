package citadel.cook.geometry;

import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;

/**
 * The convex hull of points in space, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996).
 *
 * <p>Every decision is made exactly, on a lattice of a million steps along each axis of the points' box, since the
 * corners of a level's shapes are mostly coplanar and rounding would tear the surface.
 */
public final class Hull {
    /** Quickhull is quadratic at worst. */
    static final int MAX_POINTS = 100_000;

    /** Six times the cube of this number fits in a long. */
    private static final int STEPS = 1 << 20;

    private final class Face {
        final int[] corners;
        final long[] normal;
        final IntList outside = new IntList();
        boolean removed;

        Face(int a, int b, int c) {
            corners = new int[] {a, b, c};
            normal = cross(a, b, c);
        }

        long height(int point) {
            return normal[0] * offset(corners[0], point, 0)
                    + normal[1] * offset(corners[0], point, 1)
                    + normal[2] * offset(corners[0], point, 2);
        }
    }

    private final int count;

    /** Has room for one more point, which lifts a flat set out of its plane. */
    private final int[] lattice;

    private final List<Face> faces = new ArrayList<>();
    private final Map<Long, Face> facesByEdge = new HashMap<>();

    private Hull(float[] coordinates) {
        count = coordinates.length / 3;
        lattice = new int[coordinates.length + 3];
        for (int axis = 0; axis < 3; axis++) {
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (int i = axis; i < coordinates.length; i += 3) {
                low = Math.min(low, coordinates[i]);
                high = Math.max(high, coordinates[i]);
            }
            for (int i = axis; i < coordinates.length && high > low; i += 3) {
                lattice[i] = (int) Math.round((coordinates[i] - low) / (high - low) * STEPS);
            }
        }
    }

    /** Faces outwards. Points in a plane give one side of a polygon, and points on a line give nothing. */
    public static TriangleMesh of(float[] coordinates) throws MapException {
        if (coordinates.length > 3 * MAX_POINTS) {
            throw new MapException("a convex shape has more than the limit of 100,000 points; simplify it");
        }
        Hull hull = new Hull(coordinates);
        if (hull.count < 3 || !hull.start()) {
            return TriangleMesh.EMPTY;
        }
        for (int i = 0; i < hull.faces.size(); i++) {
            Face face = hull.faces.get(i);
            if (!face.removed && face.outside.size() > 0) {
                hull.grow(face);
            }
        }
        MeshBuilder mesh = new MeshBuilder();
        for (int i = 0; i < coordinates.length; i += 3) {
            mesh.vertex(coordinates[i], coordinates[i + 1], coordinates[i + 2]);
        }
        for (Face face : hull.faces) {
            if (!face.removed && Arrays.stream(face.corners).allMatch(corner -> corner < hull.count)) {
                mesh.triangle(face.corners[0], face.corners[1], face.corners[2]);
            }
        }
        return mesh.build();
    }

    /** Makes the first tetrahedron, unless the points are on one line. */
    private boolean start() {
        IntList all = new IntList();
        for (int point = 0; point < count; point++) {
            all.add(point);
        }
        int a = best(all, point -> spread(0, point));
        int b = best(all, point -> spread(a, point));
        int c = best(
                all, point -> Arrays.stream(cross(a, b, point)).map(Math::abs).sum());
        Face base = new Face(a, b, c);
        if (Arrays.stream(base.normal).allMatch(part -> part == 0)) {
            return false;
        }
        int apex = best(all, point -> Math.abs(base.height(point)));
        if (base.height(apex) == 0) {
            apex = count;
            for (int axis = 0; axis < 3; axis++) {
                lattice[3 * apex + axis] = lattice[3 * a + axis] + Long.signum(base.normal[axis]);
            }
        }
        int left = base.height(apex) < 0 ? b : c;
        int right = b + c - left;
        share(all, List.of(add(a, left, right), add(left, a, apex), add(right, left, apex), add(a, right, apex)));
        return true;
    }

    /** Replaces the faces that the farthest point above {@code first} sees with a cone from that point. */
    private void grow(Face first) {
        int eye = best(first.outside, first::height);
        List<Face> seen = new ArrayList<>();
        IntList horizon = new IntList();
        Deque<Face> pending = new ArrayDeque<>(List.of(first));
        first.removed = true;
        while (!pending.isEmpty()) {
            Face face = pending.pop();
            seen.add(face);
            for (int i = 0; i < 3; i++) {
                int from = face.corners[i];
                int to = face.corners[(i + 1) % 3];
                Face neighbour = Objects.requireNonNull(facesByEdge.remove(edge(to, from)));
                if (neighbour.height(eye) <= 0) {
                    facesByEdge.put(edge(to, from), neighbour);
                    horizon.add(from);
                    horizon.add(to);
                } else if (!neighbour.removed) {
                    neighbour.removed = true;
                    pending.push(neighbour);
                }
            }
        }
        List<Face> cone = new ArrayList<>();
        for (int i = 0; i < horizon.size(); i += 2) {
            cone.add(add(horizon.get(i), horizon.get(i + 1), eye));
        }
        seen.forEach(face -> share(face.outside, cone));
    }

    private Face add(int a, int b, int c) {
        Face face = new Face(a, b, c);
        faces.add(face);
        facesByEdge.put(edge(a, b), face);
        facesByEdge.put(edge(b, c), face);
        facesByEdge.put(edge(c, a), face);
        return face;
    }

    private static void share(IntList points, List<Face> among) {
        for (int i = 0; i < points.size(); i++) {
            for (Face face : among) {
                if (face.height(points.get(i)) > 0) {
                    face.outside.add(points.get(i));
                    break;
                }
            }
        }
    }

    private static int best(IntList points, IntToLongFunction score) {
        int best = points.get(0);
        for (int i = 1; i < points.size(); i++) {
            if (score.applyAsLong(points.get(i)) > score.applyAsLong(best)) {
                best = points.get(i);
            }
        }
        return best;
    }

    private long edge(int from, int to) {
        return from * (count + 1L) + to;
    }

    private long offset(int from, int to, int axis) {
        return (long) lattice[3 * to + axis] - lattice[3 * from + axis];
    }

    private long spread(int from, int to) {
        return Math.abs(offset(from, to, 0)) + Math.abs(offset(from, to, 1)) + Math.abs(offset(from, to, 2));
    }

    private long[] cross(int a, int b, int c) {
        long[] normal = new long[3];
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3;
            int v = (axis + 2) % 3;
            normal[axis] = offset(a, b, u) * offset(a, c, v) - offset(a, b, v) * offset(a, c, u);
        }
        return normal;
    }
}
