package citadel.cook.solid;

import citadel.cook.geometry.Triangulator;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * An immutable polygon mesh, which need not be closed. Faces wind counter-clockwise seen from outside. Each face has a
 * group number, which a reader can use for a material slot or a surface.
 */
public final class Solid {
    public static final Solid EMPTY = new Builder().build();

    private final double[] coordinates;
    private final int[] corners;

    /** Where each face's corners start, and then where the last one's end. */
    private final int[] starts;

    private final int[] groups;

    private Solid(double[] coordinates, int[] corners, int[] starts, int[] groups) {
        this.coordinates = coordinates;
        this.corners = corners;
        this.starts = starts;
        this.groups = groups;
    }

    /** The triangles of a mesh, moved so that {@code origin} is at zero, each in the group that its number maps to. */
    public static Solid of(TriangleMesh mesh, Vec3 origin, IntUnaryOperator groupOfTriangle) {
        Builder solid = new Builder();
        for (int i = 0; i < mesh.vertexCount(); i++) {
            Vec3 point = mesh.vertex(i).minus(origin);
            solid.vertex(point.x(), point.y(), point.z());
        }
        int[] indices = mesh.indices();
        for (int i = 0; i < indices.length; i += 3) {
            solid.face(groupOfTriangle.applyAsInt(i / 3), indices[i], indices[i + 1], indices[i + 2]);
        }
        return solid.build();
    }

    public int vertexCount() {
        return coordinates.length / 3;
    }

    public Vector3d vertex(int vertex) {
        return new Vector3d(coordinates[3 * vertex], coordinates[3 * vertex + 1], coordinates[3 * vertex + 2]);
    }

    public int faceCount() {
        return groups.length;
    }

    /** How many triangles its faces are cut into, at most. */
    public int triangleCount() {
        return corners.length - 2 * groups.length;
    }

    /** The numbers of a face's vertices. */
    public int[] face(int face) {
        return Arrays.copyOfRange(corners, starts[face], starts[face + 1]);
    }

    public Vector3d[] points(int face) {
        Vector3d[] points = new Vector3d[starts[face + 1] - starts[face]];
        Arrays.setAll(points, i -> vertex(corners[starts[face] + i]));
        return points;
    }

    public int group(int face) {
        return groups[face];
    }

    public Solid regrouped(IntUnaryOperator newGroup) {
        return new Solid(
                coordinates,
                corners,
                starts,
                Arrays.stream(groups).map(newGroup).toArray());
    }

    /** A mirror reverses the winding, so that faces still look outwards. */
    public Solid transformed(Matrix4dc matrix) {
        double[] moved = new double[coordinates.length];
        for (int i = 0; i < vertexCount(); i++) {
            Vector3d point = matrix.transformPosition(vertex(i));
            moved[3 * i] = point.x;
            moved[3 * i + 1] = point.y;
            moved[3 * i + 2] = point.z;
        }
        int[] wound = corners;
        if (matrix.determinant3x3() < 0) {
            wound = corners.clone();
            for (int face = 0; face < groups.length; face++) {
                for (int i = starts[face] + 1; i < starts[face + 1]; i++) {
                    wound[i] = corners[starts[face] + starts[face + 1] - i];
                }
            }
        }
        return new Solid(moved, wound, starts, groups);
    }

    /**
     * The same vertices with triangles for faces. A face that crosses itself is fanned from its first corner. Editors
     * cut a mesh in its own space, so call this before {@link #transformed}.
     */
    public Solid triangulated(FaceCut cut) {
        if (corners.length == 3 * groups.length) {
            return this;
        }
        IntList triangles = new IntList();
        IntList triangleGroups = new IntList();
        for (int face = 0; face < groups.length; face++) {
            Vector3d[] points = points(face);
            int[] pieces = cut.triangles(points).orElseGet(() -> Triangulator.fan(points.length));
            for (int i = 0; i < pieces.length; i++) {
                triangles.add(corners[starts[face] + pieces[i]]);
                if (i % 3 == 0) {
                    triangleGroups.add(groups[face]);
                }
            }
        }
        int[] thirds = new int[triangleGroups.size() + 1];
        Arrays.setAll(thirds, face -> 3 * face);
        return new Solid(coordinates, triangles.toArray(), thirds, triangleGroups.toArray());
    }

    /** Every vertex and triangle, without the groups. */
    public TriangleMesh toMesh() throws MapException {
        float[] rounded = new float[coordinates.length];
        for (int i = 0; i < rounded.length; i++) {
            rounded[i] = (float) coordinates[i];
        }
        return TriangleMesh.of(rounded, triangulated(FaceCut.EARS).corners);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Solid solid
                && Arrays.equals(coordinates, solid.coordinates)
                && Arrays.equals(corners, solid.corners)
                && Arrays.equals(starts, solid.starts)
                && Arrays.equals(groups, solid.groups);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(coordinates) + Arrays.hashCode(groups);
    }

    /** The caller keeps to the limits of a map and of {@link Triangulator#MAX_CORNERS}. Not thread-safe. */
    public static final class Builder {
        private final IntList corners = new IntList();
        private final IntList starts = new IntList();
        private final IntList groups = new IntList();
        private double[] coordinates = new double[24];
        private int vertices;

        public Builder() {
            starts.add(0);
        }

        /** Adds a vertex and returns its number. */
        public int vertex(double x, double y, double z) {
            if (3 * vertices == coordinates.length) {
                coordinates = Arrays.copyOf(coordinates, 2 * coordinates.length);
            }
            coordinates[3 * vertices] = x;
            coordinates[3 * vertices + 1] = y;
            coordinates[3 * vertices + 2] = z;
            return vertices++;
        }

        /** Adds a face of three or more of the vertices. */
        public void face(int group, int... loop) {
            for (int vertex : loop) {
                corners.add(vertex);
            }
            starts.add(corners.size());
            groups.add(group);
        }

        public Solid build() {
            return new Solid(
                    Arrays.copyOf(coordinates, 3 * vertices), corners.toArray(), starts.toArray(), groups.toArray());
        }
    }
}
