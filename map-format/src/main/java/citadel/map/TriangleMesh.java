package citadel.map;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Indexed, two-sided triangles with finite vertices. The arrays are shared for speed: never write to them. */
public final class TriangleMesh {
    public static final int MAX_TRIANGLES = 10_000_000;
    public static final int MAX_VERTICES = 3 * MAX_TRIANGLES;
    public static final TriangleMesh EMPTY = new TriangleMesh(new float[0], new int[0]);

    private final float[] coordinates;
    private final int[] indices;

    private TriangleMesh(float[] coordinates, int[] indices) {
        this.coordinates = coordinates;
        this.indices = indices;
    }

    /** Checks the arrays and takes ownership of them: x, y, z per vertex, and three indices per triangle. */
    public static TriangleMesh of(float[] coordinates, int[] indices) throws MapException {
        if (coordinates.length % 3 != 0 || indices.length % 3 != 0) {
            throw new IllegalArgumentException("array lengths must be multiples of 3");
        }
        int vertexCount = coordinates.length / 3;
        checkCounts(vertexCount, indices.length / 3);
        for (int i = 0; i < coordinates.length; i++) {
            if (!Float.isFinite(coordinates[i])) {
                throw new MapException("vertex " + i / 3 + " has the coordinate " + coordinates[i]
                        + ", which is not a finite number; repair the mesh and export it again");
            }
        }
        for (int i = 0; i < indices.length; i++) {
            if (indices[i] < 0 || indices[i] >= vertexCount) {
                throw new MapException("triangle " + i / 3 + " uses vertex " + Integer.toUnsignedString(indices[i])
                        + ", but there are only " + vertexCount + " vertices; export the level again");
            }
        }
        return new TriangleMesh(coordinates, indices);
    }

    /** Refuses a mesh above the limits. Readers call this before they allocate. */
    public static void checkCounts(long vertices, long triangles) throws MapException {
        if (triangles > MAX_TRIANGLES) {
            throw new MapException("more than the limit of 10 million triangles; simplify the level or split it");
        }
        if (vertices > MAX_VERTICES) {
            throw new MapException("more than the limit of 30 million vertices; simplify the level or split it");
        }
    }

    public float[] coordinates() {
        return coordinates;
    }

    public int[] indices() {
        return indices;
    }

    public int vertexCount() {
        return coordinates.length / 3;
    }

    public int triangleCount() {
        return indices.length / 3;
    }

    public Vec3 vertex(int index) {
        return new Vec3(coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]);
    }

    /** Returns corner 0, 1 or 2 of a triangle. */
    public Vec3 corner(int triangle, int corner) {
        return vertex(indices[3 * triangle + corner]);
    }

    /** A triangle's normal by the right-hand rule. Its length is twice the triangle's area. */
    public Vec3 normal(int triangle) {
        Vec3 first = corner(triangle, 0);
        return corner(triangle, 1).minus(first).cross(corner(triangle, 2).minus(first));
    }

    /** The box round every vertex that a triangle uses, or {@link Bounds#EMPTY} if there is none. */
    public Bounds bounds() {
        if (indices.length == 0) {
            return Bounds.EMPTY;
        }
        float[] min = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
        float[] max = {-Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE};
        for (int vertex : indices) {
            for (int axis = 0; axis < 3; axis++) {
                min[axis] = Math.min(min[axis], coordinates[3 * vertex + axis]);
                max[axis] = Math.max(max[axis], coordinates[3 * vertex + axis]);
            }
        }
        return new Bounds(new Vec3(min[0], min[1], min[2]), new Vec3(max[0], max[1], max[2]));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TriangleMesh that
                && Arrays.equals(coordinates, that.coordinates)
                && Arrays.equals(indices, that.indices);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(coordinates) + Arrays.hashCode(indices);
    }
}
