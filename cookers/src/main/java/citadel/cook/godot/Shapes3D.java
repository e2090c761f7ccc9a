package citadel.cook.godot;

import citadel.cook.geometry.Hull;
import citadel.cook.godot.csg.CsgShapes;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.mesh.MeshResources;
import citadel.cook.godot.mesh.PrimitiveMeshes;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.cook.solid.Solids;
import citadel.cook.solid.Solids.Side;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.util.Arrays;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The triangles of collision shapes in their own space, each made once. Defaults are Godot 4's. Not thread-safe. */
final class Shapes3D {
    private static final double DEFAULT_RADIUS = 0.5;
    private static final double DEFAULT_HEIGHT = 2;

    /**
     * A shape in its own space.
     *
     * @param type its class in Godot; empty for a mere mesh
     * @param plane for a WorldBoundaryShape3D, which has no triangles, what takes the XY plane to it
     */
    record Shape(String type, TriangleMesh mesh, @Nullable Matrix4dc plane) {
        static final Shape EMPTY = of(TriangleMesh.EMPTY);

        static Shape of(TriangleMesh mesh) {
            return new Shape("", mesh, null);
        }

        boolean isEmpty() {
            return mesh.triangleCount() == 0 && plane == null;
        }
    }

    private record Extrusion(Value polygon, double depth) {}

    private final ProjectLoader project;
    private final MeshResources meshes;

    /** A GridMap makes the shapes of its items before any body counts them. */
    private final LimitedCount triangles = LimitedCount.of(TriangleMesh.MAX_TRIANGLES, "triangles in shapes");

    private final Cache<FileSection, Shape> resources = new Cache<>();
    private final Cache<Extrusion, Shape> extrusions = new Cache<>();

    Shapes3D(ProjectLoader project) {
        this.project = project;
        this.meshes = new MeshResources(project);
    }

    /** A new CSG builder. Each has its own limit on triangles. */
    CsgShapes newCsg() {
        return new CsgShapes(project, meshes);
    }

    /** The shape of a CollisionShape3D or a CollisionPolygon3D; empty if it has none. */
    Shape of(SceneNode node) throws MapException {
        if (node.type().equals("CollisionPolygon3D")) {
            return extrusion(node);
        }
        TriangleMesh imported = node.importedShape();
        return imported == null || node.properties().containsKey("shape")
                ? of(node.value("shape"))
                : new Shape(node.importedShapeType(), imported, null);
    }

    /** The Shape3D that a value refers to; empty if the value is absent. */
    Shape of(Value reference) throws MapException {
        if (!reference.isPresent()) {
            return Shape.EMPTY;
        }
        FileSection resource = project.resource(reference);
        return resources.get(resource, () -> {
            Shape shape = resource.type().equals("WorldBoundaryShape3D")
                    ? new Shape(resource.type(), TriangleMesh.EMPTY, plane(resource.value("plane")))
                    : new Shape(resource.type(), tessellate(resource), null);
            triangles.spend(shape.mesh().triangleCount(), resource);
            return shape;
        });
    }

    /** What a MeshInstance3D draws; empty for any other node. */
    TriangleMesh meshOf(SceneNode node) throws MapException {
        TriangleMesh imported = node.properties().containsKey("mesh") ? null : node.importedMesh();
        if (imported != null) {
            return imported;
        }
        Value reference = node.value("mesh");
        return node.type().equals("MeshInstance3D") && reference.isPresent()
                ? meshes.of(reference)
                : TriangleMesh.EMPTY;
    }

    private Shape extrusion(SceneNode node) throws MapException {
        Value polygon = node.get("polygon");
        if (polygon == null) {
            return Shape.EMPTY;
        }
        Extrusion key = new Extrusion(polygon, node.value("depth").number(1));
        return extrusions.get(key, () -> {
            MeshResources.Outline outline = meshes.outline(node, polygon);
            return outline.cap().length == 0
                    ? Shape.EMPTY
                    : Shape.of(Solids.prism(outline.corners(), outline.cap(), key.depth(), edge -> Side.AROUND)
                            .toMesh());
        });
    }

    /** A Plane is its normal and its distance from the origin. */
    private static Matrix4d plane(Value value) throws MapException {
        float[] numbers = Variants.vector(value, "Plane", new float[] {0, 1, 0, 0});
        Vector3d normal = new Vector3d(numbers);
        if (normal.length() < 1e-6) {
            throw value.error("has no normal; correct it");
        }
        Vector3d other = new Vector3d().setComponent(normal.minComponent(), 1);
        return new Matrix4d().rotationTowards(normal, other).translate(0, 0, numbers[3] / normal.length());
    }

    private static TriangleMesh tessellate(FileSection shape) throws MapException {
        return switch (shape.type()) {
            case "BoxShape3D" -> box(shape);
            case "SphereShape3D" ->
                Solids.sphere(length(shape, "radius", DEFAULT_RADIUS)).toMesh();
            case "CapsuleShape3D" -> capsule(shape);
            case "CylinderShape3D" ->
                Solids.cylinder(length(shape, "radius", DEFAULT_RADIUS), length(shape, "height", DEFAULT_HEIGHT))
                        .toMesh();
            case "ConvexPolygonShape3D" -> convex(shape);
            case "ConcavePolygonShape3D" -> concave(shape);
            case "HeightMapShape3D" -> heightMap(shape);
            case "SeparationRayShape3D" -> TriangleMesh.EMPTY;
            default ->
                throw new UnresolvedException("its shape is a " + Messages.quote(shape.type()) + ", which is not read");
        };
    }

    /** Godot still reads {@code extents}, which is half the size. */
    private static TriangleMesh box(FileSection shape) throws MapException {
        boolean isHalf = shape.get("size") == null && shape.get("extents") != null;
        Value given = shape.value(isHalf ? "extents" : "size");
        Vector3d edges = new Vector3d(Variants.vector(given, "Vector3", new float[] {1, 1, 1})).mul(isHalf ? 2 : 1);
        if (edges.x < 0 || edges.y < 0 || edges.z < 0) {
            throw given.error("is negative; correct it");
        }
        return Solids.box(edges.x, edges.y, edges.z).toMesh();
    }

    private static TriangleMesh capsule(FileSection shape) throws MapException {
        double radius = length(shape, "radius", DEFAULT_RADIUS);
        double height = length(shape, "height", DEFAULT_HEIGHT);
        return PrimitiveMeshes.capsule(shape, radius, height, Solids.SIDES, Solids.SIDES / 4)
                .toMesh();
    }

    private static TriangleMesh convex(FileSection shape) throws MapException {
        float[] coordinates = Variants.pointsOrNone(shape.value("points"), "PackedVector3Array", 3);
        return shape.locate(() -> Hull.of(coordinates));
    }

    /** Godot's front faces are clockwise. */
    private static TriangleMesh concave(FileSection shape) throws MapException {
        float[] corners = Variants.pointsOrNone(shape.value("data"), "PackedVector3Array", 9);
        int[] indices = new int[corners.length / 3];
        Arrays.setAll(indices, i -> i % 3 == 0 ? i : i % 3 == 1 ? i + 1 : i - 1);
        return shape.locate(() -> TriangleMesh.of(corners, indices));
    }

    private static double length(FileSection shape, String key, double fallback) throws MapException {
        Value value = shape.get(key);
        if (value != null && (value.number() < 0 || !Float.isFinite(2 * (float) value.number()))) {
            throw value.error("is negative or too large; correct it");
        }
        return value == null ? fallback : value.number();
    }

    /** Rows run along X, one unit apart, centred on the origin in X and Z. */
    private static TriangleMesh heightMap(FileSection shape) throws MapException {
        int width = samples(shape, "map_width");
        int depth = samples(shape, "map_depth");
        if (2L * (width - 1) * (depth - 1) > TriangleMesh.MAX_TRIANGLES) {
            throw shape.error("a height map of " + width + " by " + depth
                    + " is more than the limit of 10 million triangles; use fewer heights");
        }
        if (width == 1 || depth == 1) {
            return TriangleMesh.EMPTY;
        }
        float[] heights = heights(shape, width * depth);
        MeshBuilder mesh = new MeshBuilder();
        for (int row = 0; row < depth; row++) {
            for (int column = 0; column < width; column++) {
                float height = heights[row * width + column];
                int corner = mesh.vertex(
                        column - (width - 1) / 2.0, Float.isNaN(height) ? 0 : height, row - (depth - 1) / 2.0);
                if (row > 0 && column > 0) {
                    // Godot's diagonal joins the corner at +X, -Z to that at -X, +Z.
                    addUnlessHole(mesh, heights, corner - width - 1, corner - 1, corner - width);
                    addUnlessHole(mesh, heights, corner - width, corner - 1, corner);
                }
            }
        }
        return mesh.build();
    }

    private static void addUnlessHole(MeshBuilder mesh, float[] heights, int a, int b, int c) throws MapException {
        if (!Float.isNaN(heights[a]) && !Float.isNaN(heights[b]) && !Float.isNaN(heights[c])) {
            mesh.triangle(a, b, c);
        }
    }

    private static float[] heights(FileSection shape, int count) throws MapException {
        Value data = shape.get("map_data");
        if (data == null) {
            return new float[count];
        }
        // A build of Godot with double precision writes the wider type.
        float[] heights = Variants.numbers(
                data, data.tag().equals("PackedFloat64Array") ? "PackedFloat64Array" : "PackedFloat32Array");
        if (heights.length != count) {
            throw data.error("has " + heights.length + " heights, but map_width and map_depth ask for " + count
                    + "; correct them");
        }
        for (float height : heights) {
            if (Float.isInfinite(height)) {
                throw data.error("holds an infinite height; use nan for a hole");
            }
        }
        return heights;
    }

    private static int samples(FileSection shape, String key) throws MapException {
        Value value = shape.get(key);
        if (value != null && value.number() < 1) {
            throw value.error("is below 1; correct it");
        }
        return value == null ? 2 : (int) value.number();
    }
}
