package citadel.cook.godot;

import citadel.cook.godot.file.Project;
import citadel.cook.godot.file.Section;
import citadel.cook.godot.file.Unresolved;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.tree.Node;
import citadel.cook.godot.tree.Placement;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Note;
import citadel.cook.io.Value;
import citadel.cook.mesh.LeftOut;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Walks a level in tree order and decides what is solid, what is left out and what must be refused. */
final class Collector {
    static final String EXPORT = "metadata/citadel_export_collision";
    static final String SURFACE = "metadata/citadel_surface";

    private static final String STATIC_BODY = "StaticBody3D";
    private static final Set<String> SHAPES = Set.of("CollisionShape3D", "CollisionPolygon3D");
    private static final Set<String> MESHES = Set.of("MeshInstance3D", "MultiMeshInstance3D");
    private static final Set<String> MOVING_BODIES = Set.of(
            "AnimatableBody3D", "CharacterBody3D", "RigidBody3D", "VehicleBody3D", "PhysicalBone3D", "SoftBody3D");

    /** The volume of a transform's unit axes, below which they count as lying in one plane. */
    private static final double FLAT = 1e-6;

    record Collider(Node node, TriangleMesh shape, Matrix4d world, String surface) {}

    /**
     * What a node hands down to its children.
     *
     * @param world null below a parent that was not found
     * @param body the nearest body or area
     * @param meshesAreSolid as in a body with no shapes, or where {@code citadel_export_collision} asks for them
     * @param export the nearest {@code citadel_export_collision}
     * @param surface the nearest {@code citadel_surface}
     */
    private record Context(
            @Nullable Node node,
            @Nullable Matrix4d world,
            @Nullable Node body,
            boolean meshesAreSolid,
            @Nullable Value export,
            @Nullable Value surface) {}

    private final Project project;
    private final Shapes shapes;
    private final Terrains terrains;
    private final Markers markers;
    private final LeftOut leftOut;
    private final List<Collider> colliders = new ArrayList<>();
    private long triangles;

    private Collector(Project project, Markers markers, LeftOut leftOut) {
        this.project = project;
        this.shapes = new Shapes(project);
        this.terrains = new Terrains(project);
        this.markers = markers;
        this.leftOut = leftOut;
    }

    /** Triangles are counted here, instances included, before any is placed. */
    static List<Collider> collect(Project project, Node root, Markers markers, LeftOut leftOut) throws MapException {
        Collector collector = new Collector(project, markers, leftOut);
        collector.visit(root, new Context(null, new Matrix4d(), null, false, null, null));
        return collector.colliders;
    }

    private void visit(Node node, Context parent) throws MapException {
        boolean isBody = node.type().equals(STATIC_BODY) || reasonToIgnore(node) != null;
        Context own = new Context(
                node,
                world(node, parent.world()),
                isBody ? node : parent.body(),
                isBody
                        ? node.children().stream().noneMatch(child -> SHAPES.contains(child.type()))
                        : parent.meshesAreSolid() || node.flag(EXPORT),
                nearest(node, EXPORT, parent.export()),
                nearest(node, SURFACE, parent.surface()));
        try {
            if (SHAPES.contains(node.type())) {
                addShape(node, own, parent);
            } else if (node.type().equals("Marker3D")) {
                addMarker(node, own.world());
            } else if (node.type().equals("SoftBody3D")) {
                leftOut.add(node::path, Reasons.MOVING);
            } else if (node.type().equals(STATIC_BODY) && own.meshesAreSolid()) {
                leftOut.add(node::path, isExcluded(own) ? Reasons.EXCLUDED : Reasons.NO_AREA);
            }
            refuseOtherSolids(node, own, parent);
        } catch (Unresolved e) {
            throw node.error(e.getMessage() + "; " + Project.USE_PLUGIN
                    + ", or set the node's citadel_export_collision metadata to false");
        }
        for (Node child : node.children()) {
            visit(child, own);
        }
    }

    private void addMarker(Node node, @Nullable Matrix4d world) throws MapException {
        if (world == null) {
            leftOut.add(node::path, Reasons.NO_PLACE);
        } else {
            markers.add(node, world, leftOut);
        }
    }

    private void addShape(Node node, Context own, Context parent) throws MapException {
        Node body = parent.node();
        Note notStatic = reasonToIgnore(own.body());
        if (isExcluded(own)) {
            leftOut.add(node::path, Reasons.EXCLUDED);
        } else if (node.flag("disabled")) {
            leftOut.add(node::path, Reasons.DISABLED);
        } else if (body == null || !(body.equals(own.body()) || body.isLost())) {
            leftOut.add(node::path, Reasons.NO_BODY);
        } else if (notStatic != null) {
            leftOut.add(node::path, notStatic);
        } else {
            // A body places its shapes by their own transforms, even those that are top_level.
            Matrix4d world = new Matrix4d(known(parent.world())).mul(Placement.local(node));
            if (!world.isFinite() || isFlat(world)) {
                throw node.error("its transform is singular, as with a scale of 0; correct it or those above it");
            }
            TriangleMesh shape = shapes.of(node);
            triangles += shape.triangleCount();
            if (triangles > TriangleMesh.MAX_TRIANGLES) {
                throw node.error("more than the limit of 10 million triangles; simplify the level or split it");
            }
            colliders.add(new Collider(node, shape, world, surface(own, body)));
        }
    }

    private void refuseOtherSolids(Node node, Context own, Context parent) throws MapException {
        String cause = otherSolid(node, own, parent);
        if (cause == null) {
            return;
        }
        Note excluded = node.isLost() ? Reasons.NOT_FOUND : Reasons.EXCLUDED;
        Note reason = isExcluded(own) ? excluded : reasonToIgnore(own.body());
        if (reason == null) {
            throw new Unresolved(cause);
        }
        leftOut.add(node::path, reason);
    }

    /** Why the node is solid, or may be, in a way that is not read. */
    private @Nullable String otherSolid(Node node, Context own, Context parent) throws MapException {
        String type = node.type();
        if (node.unresolved() != null) {
            return node.unresolved();
        }
        boolean wantsMesh = own.meshesAreSolid() && reasonToIgnore(own.body()) == null;
        // Only the root of a tree of CSG nodes has collision.
        boolean isInCsg = parent.node() != null && parent.node().type().startsWith("CSG");
        if (type.startsWith("CSG") && !isInCsg && (node.flag("use_collision") || wantsMesh)) {
            return "only Godot can work out the collision of CSG";
        }
        if (type.equals("GridMap") && node.get("mesh_library") != null) {
            return "a GridMap is not read";
        }
        if (MESHES.contains(type) && wantsMesh) {
            return own.export() == null
                    ? "its static body has meshes but no collision shape"
                    : "it is a mesh that stands for collision, and meshes are not read";
        }
        try {
            return terrains.isTerrain(node) ? "it is a terrain that only exists while Godot runs" : null;
        } catch (Unresolved missing) {
            leftOut.add(node::path, Reasons.NO_SCRIPT);
            return null;
        }
    }

    private String surface(Context own, Node body) throws MapException {
        if (own.surface() != null) {
            return own.surface().text();
        }
        Value reference = body.get("physics_material_override");
        if (reference == null) {
            return "";
        }
        Section material = project.resource(reference);
        Value name = material.get("resource_name");
        if (name != null && !name.text().isEmpty()) {
            return name.text();
        }
        return material.tag().equals("resource")
                ? LevelFiles.stem(material.file().path())
                : "";
    }

    private static @Nullable Note reasonToIgnore(@Nullable Node body) {
        if (body != null && MOVING_BODIES.contains(body.type())) {
            return Reasons.MOVING;
        }
        return body != null && body.type().equals("Area3D") ? Reasons.AREA : null;
    }

    private static boolean isExcluded(Context context) throws MapException {
        return context.export() != null && !Variants.flag(context.export());
    }

    private static @Nullable Value nearest(Node node, String key, @Nullable Value inherited) {
        Value own = node.get(key);
        return own == null ? inherited : own;
    }

    private static @Nullable Matrix4d world(Node node, @Nullable Matrix4d parent) throws MapException {
        if (parent == null || node.isLost()) {
            return null;
        }
        if (!Placement.isSpatial(node)) {
            return new Matrix4d();
        }
        Matrix4d local = Placement.local(node);
        return node.flag("top_level") ? local : new Matrix4d(parent).mul(local);
    }

    private static Matrix4d known(@Nullable Matrix4d world) throws Unresolved {
        if (world == null) {
            throw new Unresolved("a node above it is not in the instanced scene, so its place is unknown");
        }
        return world;
    }

    private static boolean isFlat(Matrix4d world) {
        Vector3d scale = world.getScale(new Vector3d());
        return Math.abs(world.determinant3x3()) <= FLAT * scale.x * scale.y * scale.z;
    }
}
