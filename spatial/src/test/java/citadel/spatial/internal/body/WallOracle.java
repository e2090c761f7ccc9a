package citadel.spatial.internal.body;

import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.BruteForce;
import citadel.spatial.internal.collision.Distances;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** Judges a body on a Y-up map by plain geometry, with JTS's index in place of the project's. */
final class WallOracle {
    private record Face(int triangle, Vec3 a, Vec3 b, Vec3 c, Vec3 normal, double lowest, double highest) {}

    private final TriangleMesh mesh;
    private final STRtree index = new STRtree();

    WallOracle(GameMap map) {
        mesh = map.collision();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            Vec3 a = mesh.corner(triangle, 0);
            Vec3 b = mesh.corner(triangle, 1);
            Vec3 c = mesh.corner(triangle, 2);
            Bounds box = Bounds.of(List.of(a, b, c));
            index.insert(
                    new Envelope(
                            box.min().x(),
                            box.max().x(),
                            box.min().z(),
                            box.max().z()),
                    new Face(
                            triangle,
                            a,
                            b,
                            c,
                            b.minus(a).cross(c.minus(a)),
                            box.min().y(),
                            box.max().y()));
        }
    }

    /** Whether the shape overlaps a triangle at all. */
    boolean overlaps(Shape shape, Vec3 centre) {
        Vec3 half = new Vec3(shape.radius(), shape.halfHeight(), shape.radius());
        Vec3 axis = new Vec3(0, shape.coreHeight(), 0);
        for (Face face : near(centre.minus(half), centre.plus(half))) {
            // Most triangles are the ground or a wall that the shape rests against, so their planes already miss it.
            Vec3 normal = face.normal;
            double reach = shape.coreWidth() * (Math.abs(normal.x()) + Math.abs(normal.z()))
                    + shape.coreHeight() * Math.abs(normal.y())
                    + shape.rounding() * normal.length();
            if (Math.abs(centre.minus(face.a).dot(normal)) <= reach * (1 + 1e-9)
                    && Distances.boxMeetsTriangle(centre, half, face.a, face.b, face.c)
                    && (shape.isBox()
                            || Distances.segmentToTriangle(
                                            centre.minus(axis), centre.plus(axis), face.a, face.b, face.c)
                                    < shape.radius())) {
                return true;
            }
        }
        return false;
    }

    /** Whether a triangle lies between two points. */
    boolean separates(Vec3 from, Vec3 to) throws MapException {
        List<Face> faces = near(from, to);
        if (faces.isEmpty()) {
            return false;
        }
        int[] corners = new int[3 * faces.size()];
        Arrays.setAll(corners, i -> mesh.indices()[3 * faces.get(i / 3).triangle + i % 3]);
        float[] coordinates = new float[3 * corners.length];
        for (int i = 0; i < corners.length; i++) {
            System.arraycopy(mesh.coordinates(), 3 * corners[i], coordinates, 3 * i, 3);
        }
        TriangleMesh local =
                TriangleMesh.of(coordinates, IntStream.range(0, corners.length).toArray());
        return Double.isFinite(BruteForce.raycast(local, from, to.minus(from)));
    }

    /**
     * Whether a point can get from one place to another on a lattice, rising only over what is lower than a stride and
     * keeping near the straight line. In one step a very fast body rounds corners and hills, which that line cuts.
     */
    boolean joins(Vec3 from, Vec3 to, double stride) throws MapException {
        Set<Vec3> seen = new HashSet<>();
        PriorityQueue<Vec3> open = new PriorityQueue<>(
                Comparator.comparingDouble(cell -> from.plus(cell.times(stride)).distanceTo(to)));
        open.add(Vec3.ZERO);
        while (!open.isEmpty()) {
            Vec3 cell = open.remove();
            Vec3 point = from.plus(cell.times(stride));
            if (!separates(point, to)) {
                return true;
            }
            for (Vec3 way : List.of(new Vec3(1, 0, 0), new Vec3(-1, 0, 0), new Vec3(0, 0, 1), new Vec3(0, 0, -1))) {
                for (int rise = point.y() > to.y() + stride ? -1 : 0; rise <= 1; rise++) {
                    Vec3 nextCell = cell.plus(way).plus(new Vec3(0, rise, 0));
                    Vec3 next = from.plus(nextCell.times(stride));
                    if (!separates(point, next)) {
                        if (next.distanceTo(from) + next.distanceTo(to) < 1.5 * from.distanceTo(to)
                                && seen.add(nextCell)) {
                            open.add(nextCell);
                        }
                        break;
                    }
                }
            }
        }
        return false;
    }

    private List<Face> near(Vec3 from, Vec3 to) {
        List<Face> found = new ArrayList<>();
        index.query(new Envelope(from.x(), to.x(), from.z(), to.z()), item -> {
            if (item instanceof Face face
                    && face.highest >= Math.min(from.y(), to.y())
                    && face.lowest <= Math.max(from.y(), to.y())) {
                found.add(face);
            }
        });
        return found;
    }
}
