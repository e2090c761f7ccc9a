package citadel.cook.godot;

import citadel.cook.godot.Shapes3D.Shape;
import citadel.cook.godot.StaticBodies.Body;
import citadel.cook.godot.StaticBodies.BodyShape;
import citadel.cook.godot.csg.CsgShapes;
import citadel.cook.godot.csg.CsgTrees;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.model.Models;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.Transforms3D;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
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
            SceneNode node,
            @Nullable Note whyNotSolid,
            @Nullable Body body) {}

    /**
     * What a node's children inherit.
     *
     * @param world null below a parent that was not found
     * @param meshesAreSolid where {@code citadel_export_collision} asks for them
     */
    private record Context(
            InheritedSettings inherited,
            @Nullable Matrix4d world,
            @Nullable Owner owner,
            boolean meshesAreSolid) {}

    private final ProjectLoader project;
    private final Shapes3D shapes;
    private final CollisionLayers layers;
    private final GodotMarkers markers;
    private final LeftOut leftOut;
    private final Terrains terrains;
    private final GridMaps gridMaps;
    private final CsgTrees csg;
    private final StaticBodies bodies = new StaticBodies();

    Collector3D(ProjectLoader project, Shapes3D shapes, CollisionLayers layers, GodotMarkers markers, LeftOut leftOut)
            throws MapException {
        this.project = project;
        this.shapes = shapes;
        this.layers = layers;
        this.markers = markers;
        this.leftOut = leftOut;
        this.terrains = new Terrains(project);
        this.gridMaps = new GridMaps(project, shapes, leftOut);
        this.csg = new CsgTrees(project, shapes.newCsg(), leftOut);
    }

    StaticBodies collect(SceneNode root) throws MapException {
        visit(root, new Context(InheritedSettings.ROOT, new Matrix4d(), null, false));
        return bodies;
    }

    private void visit(SceneNode node, Context parent) throws MapException {
        Context own = enter(node, parent);
        try {
            refuseIfUnknown(node, own);
            add(node, own);
        } catch (UnresolvedException e) {
            String importIt = node.isInUnreadModel() ? Models.IMPORT_IT + ", " : "";
            throw node.error(e.with(importIt + ProjectLoader.USE_PLUGIN
                    + ", or set the node's citadel_export_collision metadata to false"));
        }
        for (SceneNode child : node.children()) {
            visit(child, own);
        }
    }

    private Context enter(SceneNode node, Context parent) throws MapException {
        boolean isMoving = MOVING_BODIES.contains(node.type());
        InheritedSettings inherited = parent.inherited().enter(node, isMoving, Transforms3D.followsParent(node));
        Matrix4d world = Transforms3D.world(node, parent.world());
        if (isMoving || node.type().equals("Area3D")) {
            return new Context(
                    inherited, world, new Owner(node, isMoving ? GodotReasons.MOVING : GodotReasons.AREA, null), false);
        }
        if (!node.type().equals(STATIC_BODY)) {
            boolean meshesAreSolid = parent.meshesAreSolid() || node.flag(InheritedSettings.EXPORT);
            return new Context(inherited, world, parent.owner(), meshesAreSolid);
        }
        Note reason = inherited.whyNotSolid(node, true, layers);
        Owner owner = new Owner(node, reason, reason == null && world != null ? bodies.add(node, world) : null);
        return new Context(inherited, world, owner, !hasShapes(node) && Boolean.TRUE.equals(inherited.export()));
    }

    /** CSG and a GridMap make static bodies of their own, so they are solid even under an area. */
    private void add(SceneNode node, Context own) throws MapException {
        String type = node.type();
        if (SHAPES.contains(type)) {
            addShape(node, own);
        } else if (CsgShapes.isCsg(node)) {
            addCsg(node, own);
        } else if (type.equals("GridMap") && isKept(node, own, own.inherited().whyNotSolid(node, false, layers))) {
            String surface = surface(own, node, "physics_material");
            for (List<BodyShape> parts : gridMaps.bodies(node, surface)) {
                Body body = bodies.add(node, Transforms3D.known(own.world()));
                for (BodyShape part : parts) {
                    body.add(part);
                }
            }
        } else if (type.equals("MeshInstance3D") && own.meshesAreSolid() && isKept(node, own, whyNotOwned(own))) {
            addShape(
                    node,
                    Shape.of(shapes.meshOf(node)),
                    bodies.add(node, Transforms3D.known(own.world())),
                    IDENTITY,
                    own);
        } else if (type.equals("MultiMeshInstance3D") && own.meshesAreSolid() && isKept(node, own, whyNotOwned(own))) {
            leftOut.add(node::path, GodotReasons.MULTI_MESH);
        } else if (type.equals(STATIC_BODY) && !hasShapes(node) && !own.meshesAreSolid()) {
            isKept(node, own, whyNotOwned(own) == null ? GodotReasons.NO_SHAPE : whyNotOwned(own));
        } else if (type.equals("SoftBody3D")) {
            leftOut.add(node::path, GodotReasons.MOVING);
        } else if (type.equals("Marker3D")) {
            addMarker(node, own.world());
        }
    }

    private void addMarker(SceneNode node, @Nullable Matrix4d world) throws MapException {
        if (world == null) {
            leftOut.add(node::path, GodotReasons.NO_PLACE);
        } else {
            markers.add(node, world, leftOut);
        }
    }

    private void addShape(SceneNode node, Context own) throws MapException {
        SceneNode parent = node.parent();
        Owner owner = own.owner();
        boolean hasBody = parent != null
                && (parent.isMissing() || (owner != null && owner.node().equals(parent)));
        if (isKept(
                node,
                own,
                node.flag("disabled") ? GodotReasons.DISABLED : hasBody ? whyNotOwned(own) : GodotReasons.NO_BODY)) {
            if (owner == null || !owner.node().equals(parent) || owner.body() == null) {
                throw Transforms3D.unknown();
            }
            // A body places its shapes by their own transforms, even those that are top_level.
            addShape(node, shapes.of(node), owner.body(), Transforms3D.local(node), own);
        }
    }

    private void addShape(SceneNode node, Shape shape, Body body, Matrix4dc local, Context own) throws MapException {
        if (shape.isEmpty()) {
            leftOut.add(node::path, GodotReasons.NO_AREA);
        } else {
            body.add(new BodyShape(node, shape, local, surface(own)));
        }
    }

    /** Only the root of a tree of CSG nodes has collision. */
    private void addCsg(SceneNode root, Context own) throws MapException {
        SceneNode parent = root.parent();
        if (parent != null && CsgShapes.isCsg(parent)) {
            return;
        }
        Note reason = root.flag("use_collision")
                ? own.inherited().whyNotSolid(root, false, layers)
                : own.meshesAreSolid() ? whyNotOwned(own) : GodotReasons.NO_CSG_COLLISION;
        if (isKept(root, own, reason)) {
            Matrix4d world = Transforms3D.known(own.world());
            Map<String, TriangleMesh> meshes = csg.of(root, world, node -> csgSurface(node, root, own));
            if (meshes.isEmpty()) {
                leftOut.add(root::path, GodotReasons.NO_AREA);
            }
            Body body = bodies.add(root, world);
            for (Map.Entry<String, TriangleMesh> mesh : meshes.entrySet()) {
                body.add(new BodyShape(root, Shape.of(mesh.getValue()), IDENTITY, mesh.getKey()));
            }
        }
    }

    /** Refuses a node that is solid, or may be, in a way that is not read. */
    private void refuseIfUnknown(SceneNode node, Context own) throws MapException {
        if (!own.inherited().moves() && !own.inherited().isExcluded()) {
            node.importWarnings().forEach(warning -> leftOut.warn(node, node::path, warning));
        }
        String cause = node.unresolved();
        if (cause == null
                && node.hasUnknownMeshes()
                && (node.isMissing() ? node.flag(InheritedSettings.EXPORT) : own.meshesAreSolid())) {
            cause = "its meshes stand for collision, but they are in a part of a model that is not known";
        }
        try {
            if (cause == null && terrains.isTerrain(node)) {
                cause = "it is a terrain that only exists while Godot runs";
            }
        } catch (UnresolvedException missing) {
            leftOut.add(node::path, GodotReasons.NO_SCRIPT);
        }
        if (cause != null && node.isMissing() && own.inherited().isExcluded()) {
            leftOut.add(node::path, GodotReasons.NOT_FOUND);
        } else if (cause != null && isKept(node, own, own.inherited().moves() ? GodotReasons.MOVING : null)) {
            if (whyNotOwned(own) == null) {
                throw new UnresolvedException(cause);
            }
            leftOut.warn(node, node::path, GodotReasons.UNREAD_BODIES + cause);
        }
    }

    /** Lists the node as left out if it is excluded, or else for the reason, if there is one. */
    private boolean isKept(SceneNode node, Context own, @Nullable Note reason) {
        Note first = own.inherited().isExcluded() ? GodotReasons.EXCLUDED : reason;
        if (first != null) {
            leftOut.add(node::path, first);
        }
        return first == null;
    }

    private static @Nullable Note whyNotOwned(Context own) {
        return own.owner() == null ? null : own.owner().whyNotSolid();
    }

    private static boolean hasShapes(SceneNode body) {
        return body.children().stream().anyMatch(child -> SHAPES.contains(child.type()));
    }

    private String surface(Context own) throws MapException {
        return surface(own, own.owner() == null ? null : own.owner().node(), "physics_material_override");
    }

    private String surface(Context own, @Nullable SceneNode body, String materialKey) throws MapException {
        String named = own.inherited().surface();
        return named != null ? named : body == null ? "" : InheritedSettings.nameOf(project, body.value(materialKey));
    }

    /** CSG has no physics material, so the material that it is drawn with names its surface. */
    private String csgSurface(SceneNode node, SceneNode root, Context own) throws MapException {
        for (SceneNode above = node; above != null && !above.equals(root); above = above.parent()) {
            if (above.value(InheritedSettings.SURFACE).isPresent()) {
                return above.value(InheritedSettings.SURFACE).text();
            }
        }
        if (own.inherited().surface() != null) {
            return own.inherited().surface();
        }
        Value override = root.value("material_override");
        try {
            return InheritedSettings.nameOf(project, override.isPresent() ? override : node.value("material"));
        } catch (UnresolvedException unread) {
            leftOut.warn(node, node::path, "the material of CSG cannot be read, so its faces have no surface");
            return "";
        }
    }
}
