package citadel.cook.godot;

import citadel.cook.godot.Bodies.Body;
import citadel.cook.godot.Shapes.Shape;
import citadel.cook.godot.csg.CsgShapes;
import citadel.cook.godot.csg.CsgTrees;
import citadel.cook.godot.file.Project;
import citadel.cook.godot.file.Unresolved;
import citadel.cook.godot.model.Models;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.Node;
import citadel.cook.godot.tree.Placement;
import citadel.cook.io.Value;
import citadel.cook.mesh.LeftOut;
import citadel.map.MapException;
import citadel.map.Note;
import citadel.map.TriangleMesh;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** Walks a 3D level in tree order and decides what is solid, what is left out and what must be refused. */
final class Collector3D {
    private static final Matrix4dc IDENTITY = new Matrix4d();
    private static final String STATIC_BODY = "StaticBody3D";
    private static final Set<String> SHAPES = Set.of("CollisionShape3D", "CollisionPolygon3D");
    private static final Set<String> MOVING_BODIES = Set.of(
            "AnimatableBody3D", "CharacterBody3D", "RigidBody3D", "VehicleBody3D", "PhysicalBone3D", "SoftBody3D");

    /**
     * The nearest body or area above a node.
     *
     * @param whyNotSolid null for a static body that is part of the level
     * @param body what takes its shapes; null if it is not solid, or if its place is unknown
     */
    private record Owner(
            Node node, @Nullable Note whyNotSolid, @Nullable Body body) {}

    /**
     * What a node hands down to its children.
     *
     * @param world null below a parent that was not found
     * @param meshesAreSolid where {@code citadel_export_collision} asks for them
     */
    private record Context(
            Scope scope, @Nullable Matrix4d world, @Nullable Owner owner, boolean meshesAreSolid) {}

    private final Project project;
    private final Shapes shapes;
    private final CollisionLayers layers;
    private final Markers markers;
    private final LeftOut leftOut;
    private final Doubts doubts;
    private final Terrains terrains;
    private final GridMaps gridMaps;
    private final CsgTrees csg;
    private final Bodies bodies = new Bodies();

    Collector3D(Project project, Shapes shapes, CollisionLayers layers, Markers markers, LeftOut leftOut, Doubts doubts)
            throws MapException {
        this.project = project;
        this.shapes = shapes;
        this.layers = layers;
        this.markers = markers;
        this.leftOut = leftOut;
        this.doubts = doubts;
        this.terrains = new Terrains(project);
        this.gridMaps = new GridMaps(project, shapes, leftOut);
        this.csg = new CsgTrees(project, shapes.newCsg(), doubts::add);
    }

    Bodies collect(Node root) throws MapException {
        visit(root, new Context(Scope.ROOT, new Matrix4d(), null, false));
        return bodies;
    }

    private void visit(Node node, Context parent) throws MapException {
        Context own = enter(node, parent);
        try {
            refuseIfUnknown(node, own);
            add(node, own);
        } catch (Unresolved e) {
            String importIt = node.isInUnreadModel() ? Models.IMPORT_IT + ", " : "";
            throw node.error(e.with(
                    importIt + Project.USE_PLUGIN + ", or set the node's citadel_export_collision metadata to false"));
        }
        for (Node child : node.children()) {
            visit(child, own);
        }
    }

    private Context enter(Node node, Context parent) throws MapException {
        boolean isMoving = MOVING_BODIES.contains(node.type());
        Scope scope = parent.scope().enter(node, isMoving, Placement.followsParent(node));
        Matrix4d world = Placement.world(node, parent.world());
        if (isMoving || node.type().equals("Area3D")) {
            return new Context(scope, world, new Owner(node, isMoving ? Reasons.MOVING : Reasons.AREA, null), false);
        }
        if (!node.type().equals(STATIC_BODY)) {
            boolean meshesAreSolid = parent.meshesAreSolid() || node.flag(Scope.EXPORT);
            return new Context(scope, world, parent.owner(), meshesAreSolid);
        }
        Note reason = scope.whyNotSolid(node, true, layers);
        Owner owner = new Owner(node, reason, reason == null && world != null ? bodies.add(node, world) : null);
        return new Context(scope, world, owner, !hasShapes(node) && Boolean.TRUE.equals(scope.export()));
    }

    /** CSG and a GridMap make static bodies of their own, so they are solid even under an area. */
    private void add(Node node, Context own) throws MapException {
        String type = node.type();
        if (SHAPES.contains(type)) {
            addShape(node, own);
        } else if (CsgShapes.isCsg(node)) {
            addCsg(node, own);
        } else if (type.equals("GridMap") && isKept(node, own, own.scope().whyNotSolid(node, false, layers))) {
            String surface = surface(own, node, "physics_material");
            for (List<Part> parts : gridMaps.bodies(node, surface)) {
                Body body = bodies.add(node, Placement.known(own.world()));
                for (Part part : parts) {
                    body.add(part);
                }
            }
        } else if (type.equals("MeshInstance3D") && own.meshesAreSolid() && isKept(node, own, whyNotOwned(own))) {
            addShape(
                    node, Shape.of(shapes.meshOf(node)), bodies.add(node, Placement.known(own.world())), IDENTITY, own);
        } else if (type.equals("MultiMeshInstance3D") && own.meshesAreSolid() && isKept(node, own, whyNotOwned(own))) {
            leftOut.add(node::path, Reasons.MULTI_MESH);
        } else if (type.equals(STATIC_BODY) && !hasShapes(node) && !own.meshesAreSolid()) {
            isKept(node, own, whyNotOwned(own) == null ? Reasons.NO_SHAPE : whyNotOwned(own));
        } else if (type.equals("SoftBody3D")) {
            leftOut.add(node::path, Reasons.MOVING);
        } else if (type.equals("Marker3D")) {
            addMarker(node, own.world());
        }
    }

    private void addMarker(Node node, @Nullable Matrix4d world) throws MapException {
        if (world == null) {
            leftOut.add(node::path, Reasons.NO_PLACE);
        } else {
            markers.add(node, world, leftOut);
        }
    }

    private void addShape(Node node, Context own) throws MapException {
        Node parent = node.parent();
        Owner owner = own.owner();
        boolean hasBody = parent != null
                && (parent.isLost() || (owner != null && owner.node().equals(parent)));
        if (isKept(
                node, own, node.flag("disabled") ? Reasons.DISABLED : hasBody ? whyNotOwned(own) : Reasons.NO_BODY)) {
            if (owner == null || !owner.node().equals(parent) || owner.body() == null) {
                throw Placement.unknown();
            }
            // A body places its shapes by their own transforms, even those that are top_level.
            addShape(node, shapes.of(node), owner.body(), Placement.local(node), own);
        }
    }

    private void addShape(Node node, Shape shape, Body body, Matrix4dc local, Context own) throws MapException {
        if (shape.isEmpty()) {
            leftOut.add(node::path, Reasons.NO_AREA);
        } else {
            body.add(new Part(node, shape, local, surface(own)));
        }
    }

    /** Only the root of a tree of CSG nodes has collision. */
    private void addCsg(Node root, Context own) throws MapException {
        Node parent = root.parent();
        if (parent != null && CsgShapes.isCsg(parent)) {
            return;
        }
        Note reason = root.flag("use_collision")
                ? own.scope().whyNotSolid(root, false, layers)
                : own.meshesAreSolid() ? whyNotOwned(own) : Reasons.NO_CSG_COLLISION;
        if (isKept(root, own, reason)) {
            Matrix4d world = Placement.known(own.world());
            Map<String, TriangleMesh> meshes = csg.of(root, world, node -> csgSurface(node, root, own));
            if (meshes.isEmpty()) {
                leftOut.add(root::path, Reasons.NO_AREA);
            }
            Body body = bodies.add(root, world);
            for (Map.Entry<String, TriangleMesh> mesh : meshes.entrySet()) {
                body.add(new Part(root, Shape.of(mesh.getValue()), IDENTITY, mesh.getKey()));
            }
        }
    }

    /** Refuses a node that is solid, or may be, in a way that is not read. */
    private void refuseIfUnknown(Node node, Context own) throws MapException {
        if (!own.scope().moves() && !own.scope().isExcluded()) {
            node.doubts().forEach(doubt -> doubts.add(node, doubt));
        }
        String cause = node.unresolved();
        if (cause == null
                && node.hasUnknownMeshes()
                && (node.isLost() ? node.flag(Scope.EXPORT) : own.meshesAreSolid())) {
            cause = "its meshes stand for collision, but they are in a part of a model that is not known";
        }
        try {
            if (cause == null && terrains.isTerrain(node)) {
                cause = "it is a terrain that only exists while Godot runs";
            }
        } catch (Unresolved missing) {
            leftOut.add(node::path, Reasons.NO_SCRIPT);
        }
        if (cause != null && node.isLost() && own.scope().isExcluded()) {
            leftOut.add(node::path, Reasons.NOT_FOUND);
        } else if (cause != null && isKept(node, own, own.scope().moves() ? Reasons.MOVING : null)) {
            if (whyNotOwned(own) == null) {
                throw new Unresolved(cause);
            }
            doubts.addUnread(node, cause);
        }
    }

    /** Lists the node as left out if it is excluded, or else for the reason, if there is one. */
    private boolean isKept(Node node, Context own, @Nullable Note reason) {
        Note first = own.scope().isExcluded() ? Reasons.EXCLUDED : reason;
        if (first != null) {
            leftOut.add(node::path, first);
        }
        return first == null;
    }

    private static @Nullable Note whyNotOwned(Context own) {
        return own.owner() == null ? null : own.owner().whyNotSolid();
    }

    private static boolean hasShapes(Node body) {
        return body.children().stream().anyMatch(child -> SHAPES.contains(child.type()));
    }

    private String surface(Context own) throws MapException {
        return surface(own, own.owner() == null ? null : own.owner().node(), "physics_material_override");
    }

    private String surface(Context own, @Nullable Node body, String materialKey) throws MapException {
        String named = own.scope().surface();
        return named != null ? named : body == null ? "" : Scope.nameOf(project, body.value(materialKey));
    }

    /** CSG has no physics material, so the material that it is drawn with names its surface. */
    private String csgSurface(Node node, Node root, Context own) throws MapException {
        for (Node above = node; above != null && !above.equals(root); above = above.parent()) {
            if (above.value(Scope.SURFACE).isPresent()) {
                return above.value(Scope.SURFACE).text();
            }
        }
        if (own.scope().surface() != null) {
            return own.scope().surface();
        }
        Value override = root.value("material_override");
        try {
            return Scope.nameOf(project, override.isPresent() ? override : node.value("material"));
        } catch (Unresolved unread) {
            doubts.add(node, "the material of CSG cannot be read, so its faces have no surface");
            return "";
        }
    }
}
