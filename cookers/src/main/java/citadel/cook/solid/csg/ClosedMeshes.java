package citadel.cook.solid.csg;

import citadel.cook.solid.FaceCut;
import citadel.cook.solid.Solid;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3d;

/** Tells whether a mesh of triangles has an inside, and gives one to a flat sheet. */
public final class ClosedMeshes {
    /** The share of a mesh's area that may be missing or askew through rounding. */
    private static final double SLACK = 1e-4;

    private ClosedMeshes() {}

    /**
     * By the divergence theorem, a closed surface's normals sum to nothing, and their moments to its volume along each
     * axis alike. Pairing edges would not do, as editors leave corners on other faces' edges.
     */
    public static boolean isClosed(Solid triangles) {
        Vector3d origin = triangles.points(0)[0];
        Vector3d sum = new Vector3d();
        Vector3d[] moments = {new Vector3d(), new Vector3d(), new Vector3d()};
        double area = 0;
        double allMoments = 0;
        for (int face = 0; face < triangles.faceCount(); face++) {
            Vector3d[] points = triangles.points(face);
            Vector3d normal = FaceCut.normal(points);
            Vector3d centre = points[0].add(points[1]).add(points[2]).div(3).sub(origin);
            sum.add(normal);
            area += normal.length();
            allMoments += normal.length() * centre.length();
            for (int axis = 0; axis < 3; axis++) {
                moments[axis].fma(centre.get(axis), normal);
            }
        }
        double volume = moments[0].x;
        double error = moments[0].distance(volume, 0, 0)
                + moments[1].distance(0, volume, 0)
                + moments[2].distance(0, 0, volume);
        return sum.length() <= SLACK * area && error <= SLACK * allMoments;
    }

    /** Negative if it is inside out. */
    static double volume(Solid triangles) {
        double volume = 0;
        for (int face = 0; face < triangles.faceCount(); face++) {
            Vector3d[] points = triangles.points(face);
            volume += FaceCut.normal(points).dot(points[0].sub(triangles.vertex(0))) / 6;
        }
        return volume;
    }

    /** A flat sheet as the top of a slab, whose other faces are in the given group. Nothing if it is not flat. */
    public static Optional<Solid> slabUnder(Solid triangles, double depth, int group) {
        Vector3d down = new Vector3d();
        double area = 0;
        for (int face = 0; face < triangles.faceCount(); face++) {
            Vector3d normal = FaceCut.normal(triangles.points(face));
            down.sub(normal);
            area += normal.length();
        }
        if (down.length() <= (1 - SLACK) * area) {
            return Optional.empty();
        }
        down.normalize(depth);
        Solid.Builder slab = new Solid.Builder();
        for (int vertex = 0; vertex < triangles.vertexCount(); vertex++) {
            Vector3d point = triangles.vertex(vertex);
            slab.vertex(point.x, point.y, point.z);
            slab.vertex(point.x + down.x, point.y + down.y, point.z + down.z);
        }
        Set<List<Integer>> outline = new LinkedHashSet<>();
        for (int face = 0; face < triangles.faceCount(); face++) {
            int[] loop = triangles.face(face);
            slab.face(triangles.group(face), 2 * loop[0], 2 * loop[1], 2 * loop[2]);
            slab.face(group, 2 * loop[2] + 1, 2 * loop[1] + 1, 2 * loop[0] + 1);
            for (int i = 0; i < 3; i++) {
                if (!outline.remove(List.of(loop[(i + 1) % 3], loop[i]))) {
                    outline.add(List.of(loop[i], loop[(i + 1) % 3]));
                }
            }
        }
        for (List<Integer> edge : outline) {
            slab.face(group, 2 * edge.get(1), 2 * edge.get(0), 2 * edge.get(0) + 1, 2 * edge.get(1) + 1);
        }
        return Optional.of(slab.build());
    }
}
