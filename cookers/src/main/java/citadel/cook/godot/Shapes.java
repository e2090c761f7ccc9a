package citadel.cook.godot;

import citadel.cook.geometry.Hull;
import citadel.cook.geometry.Triangulator;
import citadel.cook.godot.file.Project;
import citadel.cook.godot.file.Section;
import citadel.cook.godot.file.Unresolved;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.Node;
import citadel.cook.io.Messages;
import citadel.cook.io.Value;
import citadel.cook.solid.Side;
import citadel.cook.solid.Solids;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The triangles of collision shapes in their own space, each made once. Defaults are Godot 4's. Not thread-safe. */
final class Shapes {
    private static final double DEFAULT_RADIUS = 0.5;
    private static final double DEFAULT_HEIGHT = 2;

    private record Extrusion(Value polygon, double depth) {}

    private final Project project;
    private final IdentityHashMap<Section, TriangleMesh> resources = new IdentityHashMap<>();
    private final Map<Extrusion, TriangleMesh> extrusions = new HashMap<>();

    Shapes(Project project) {
        this.project = project;
    }

    /** The shape of a CollisionShape3D or a CollisionPolygon3D; empty if it has none. */
    TriangleMesh of(Node node) throws MapException {
        if (node.type().equals("CollisionPolygon3D")) {
            return extrusion(node);
        }
        Value reference = node.get("shape");
        if (reference == null) {
            TriangleMesh imported = node.importedShape();
            return imported == null || node.properties().containsKey("shape") ? TriangleMesh.EMPTY : imported;
        }
        Section shape = project.resource(reference);
        TriangleMesh mesh = resources.get(shape);
        if (mesh == null) {
            mesh = tessellate(shape);
            resources.put(shape, mesh);
        }
        return mesh;
    }

    private TriangleMesh extrusion(Node node) throws MapException {
        Value polygon = node.get("polygon");
        if (polygon == null) {
            return TriangleMesh.EMPTY;
        }
        Value depth = node.get("depth");
        Extrusion key = new Extrusion(polygon, depth == null ? 1 : depth.number());
        TriangleMesh mesh = extrusions.get(key);
        if (mesh == null) {
            float[] points = Variants.points(polygon, "PackedVector2Array", 2);
            if (points.length > 2 * Triangulator.MAX_CORNERS) {
                throw polygon.error("has more than the limit of 10,000 corners; simplify it");
            }
            double[] outline = IntStream.range(0, points.length)
                    .mapToDouble(i -> points[i])
                    .toArray();
            mesh = outline.length < 6
                    ? TriangleMesh.EMPTY
                    : Solids.prism(
                                    outline,
                                    Triangulator.triangulate(outline)
                                            .orElseThrow(() -> node.error("its polygon crosses itself; correct it")),
                                    key.depth(),
                                    edge -> Side.AROUND)
                            .toMesh();
            extrusions.put(key, mesh);
        }
        return mesh;
    }

    private static TriangleMesh tessellate(Section shape) throws MapException {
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
            case "HeightMapShape3D" -> HeightMaps.tessellate(shape);
            case "WorldBoundaryShape3D" ->
                throw new Unresolved(
                        "its WorldBoundaryShape3D is an endless plane; use a box in its place, as no export keeps it");
            case "SeparationRayShape3D" ->
                throw new Unresolved(
                        "its SeparationRayShape3D has no surface; use a box in its place, as no export keeps it");
            default -> throw new Unresolved("its shape is a " + Messages.quote(shape.type()) + ", which is not read");
        };
    }

    /** Godot still reads {@code extents}, which is half the size. */
    private static TriangleMesh box(Section shape) throws MapException {
        Value size = shape.get("size");
        Value given = size != null ? size : shape.get("extents");
        if (given == null) {
            return Solids.box(1, 1, 1).toMesh();
        }
        float[] edges = Variants.vector(given, "Vector3", 3);
        if (edges[0] < 0 || edges[1] < 0 || edges[2] < 0) {
            throw given.error("is negative; correct it");
        }
        double factor = size != null ? 1 : 2;
        return Solids.box(factor * edges[0], factor * edges[1], factor * edges[2])
                .toMesh();
    }

    /** Each of Godot's two setters makes the other length fit, so the later property wins. */
    private static TriangleMesh capsule(Section shape) throws MapException {
        double radius = DEFAULT_RADIUS;
        double height = DEFAULT_HEIGHT;
        for (String key : shape.properties().keySet()) {
            if (key.equals("radius")) {
                radius = length(shape, key, radius);
                height = Math.max(height, 2 * radius);
            } else if (key.equals("height")) {
                height = length(shape, key, height);
                radius = Math.min(radius, height / 2);
            }
        }
        return Solids.capsule(radius, height).toMesh();
    }

    private static TriangleMesh convex(Section shape) throws MapException {
        Value points = shape.get("points");
        if (points == null) {
            return TriangleMesh.EMPTY;
        }
        float[] coordinates = Variants.points(points, "PackedVector3Array", 3);
        try {
            return Hull.of(coordinates);
        } catch (MapException e) {
            throw shape.error(String.valueOf(e.getMessage()));
        }
    }

    /** Godot's front faces are clockwise. */
    private static TriangleMesh concave(Section shape) throws MapException {
        Value data = shape.get("data");
        float[] corners = data == null ? new float[0] : Variants.points(data, "PackedVector3Array", 9);
        MeshBuilder mesh = new MeshBuilder();
        try {
            for (int i = 0; i < corners.length; i += 3) {
                int vertex = mesh.vertex(corners[i], corners[i + 1], corners[i + 2]);
                if (vertex % 3 == 2) {
                    mesh.triangle(vertex - 2, vertex, vertex - 1);
                }
            }
        } catch (MapException e) {
            throw shape.error(String.valueOf(e.getMessage()));
        }
        return mesh.build();
    }

    private static double length(Section shape, String key, double fallback) throws MapException {
        Value value = shape.get(key);
        if (value != null && (value.number() < 0 || !Float.isFinite(2 * (float) value.number()))) {
            throw value.error("is negative or too large; correct it");
        }
        return value == null ? fallback : value.number();
    }
}
