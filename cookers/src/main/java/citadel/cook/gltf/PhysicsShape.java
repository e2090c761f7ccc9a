package citadel.cook.gltf;

import citadel.cook.geometry.Hull;
import citadel.cook.solid.Solids;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.Arrays;

/**
 * A collision shape by its measures. A round one stands along Y: {@code x} is its lower radius, {@code y} its whole
 * height and {@code z} its upper radius. One that is made of a mesh has the mesh's scale in {@code x}.
 */
public record PhysicsShape(Kind kind, double x, double y, double z, int mesh) {
    private static final int CONE_SIDES = 32;

    public enum Kind {
        BOX,
        SPHERE,
        CAPSULE,
        CYLINDER,
        CONVEX,
        TRIMESH
    }

    /** Gives the triangles of a file's mesh in the mesh's own space. */
    public interface MeshSource {
        TriangleMesh triangles(int mesh) throws MapException;
    }

    public static PhysicsShape box(double width, double height, double depth) {
        return new PhysicsShape(Kind.BOX, width, height, depth, -1);
    }

    public static PhysicsShape round(Kind kind, double radius, double height) {
        return new PhysicsShape(kind, radius, height, radius, -1);
    }

    public static PhysicsShape ofMesh(int mesh, boolean isConvex, double scale) {
        return new PhysicsShape(isConvex ? Kind.CONVEX : Kind.TRIMESH, scale, scale, scale, mesh);
    }

    public TriangleMesh triangles(MeshSource meshes) throws MapException {
        return switch (kind) {
            case BOX -> Solids.box(x, y, z).toMesh();
            case SPHERE -> Solids.sphere(x).toMesh();
            case CAPSULE -> x == z ? Solids.capsule(x, y).toMesh() : taperedCapsule();
            case CYLINDER ->
                Solids.lathe(CONE_SIDES, y, new double[] {x, z}, new double[] {-y / 2, y / 2})
                        .toMesh();
            case CONVEX -> Hull.of(scaled(meshes.triangles(mesh)).coordinates());
            case TRIMESH -> scaled(meshes.triangles(mesh));
        };
    }

    /** The hull of two spheres, whose centres are equally far from the origin. */
    private TriangleMesh taperedCapsule() throws MapException {
        float[] lower = Solids.sphere(x).toMesh().coordinates();
        float[] upper = Solids.sphere(z).toMesh().coordinates();
        float[] points = Arrays.copyOf(lower, lower.length + upper.length);
        System.arraycopy(upper, 0, points, lower.length, upper.length);
        for (int i = 1; i < points.length; i += 3) {
            points[i] += (float) ((y - x - z) / (i < lower.length ? -2 : 2));
        }
        return Hull.of(TriangleMesh.of(points, new int[0]).coordinates());
    }

    private TriangleMesh scaled(TriangleMesh triangles) throws MapException {
        if (x == 1) {
            return triangles;
        }
        float[] coordinates = triangles.coordinates().clone();
        for (int i = 0; i < coordinates.length; i++) {
            coordinates[i] = (float) (coordinates[i] * x);
        }
        return TriangleMesh.of(coordinates, triangles.indices());
    }
}
