package citadel.cook.godot;

import citadel.cook.godot.Shapes3D.Shape;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.LimitedCount;
import citadel.cook.select.LeftOut;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/** The static bodies of a level, and where the project's physics engine puts their shapes. Not thread-safe. */
final class StaticBodies {
    /** The volume of a transform's unit axes, below which they count as lying in one plane. */
    private static final double FLAT = 1e-6;

    /** The share of a shape's size by which the two engines may differ without a warning. */
    private static final double NOTICEABLE = 0.01;

    private static final String EVENED =
            "Jolt Physics cannot shear or stretch these shapes as the editor shows them, and the map follows Jolt";
    private static final String STRETCHED = "the project does not select Jolt Physics, so these shapes are sheared or"
            + " stretched as the editor shows them, which Godot Physics does not handle reliably";

    /**
     * One shape of a static body.
     *
     * @param node what messages name
     * @param local its transform in the body
     */
    record BodyShape(SceneNode node, Shape shape, Matrix4dc local, String surface) {}

    record Collider(BodyShape part, Matrix4d world) {}

    /** A static body, to which shapes are added one at a time. */
    final class Body {
        private final SceneNode node;
        private final Matrix4dc world;
        private final List<BodyShape> parts = new ArrayList<>();

        private Body(SceneNode node, Matrix4dc world) {
            this.node = node;
            this.world = world;
        }

        /** Triangles are counted here, instances included, before any is placed. */
        void add(BodyShape part) throws MapException {
            if (isSingular(world) || isSingular(part.local())) {
                throw part.node()
                        .error("its transform is singular, as with a scale of 0; correct it or those above it");
            }
            triangles.spend(part.shape().mesh().triangleCount(), part.node());
            parts.add(part);
        }
    }

    private final List<Body> all = new ArrayList<>();
    private final LimitedCount triangles = new LimitedCount(
            TriangleMesh.MAX_TRIANGLES, "more than the limit of 10 million triangles; simplify the level or split it");

    Body add(SceneNode node, Matrix4dc world) {
        Body body = new Body(node, world);
        all.add(body);
        return body;
    }

    /** Every part in world space, in the order of the bodies. */
    List<Collider> place(ProjectLoader project, CollisionLayers layers, LeftOut leftOut) throws MapException {
        // The add-on that came before the built-in engine is named JoltPhysics3D. With no setting, it is Godot Physics.
        boolean isJolt = project.setting("physics/3d/physics_engine").text("").startsWith("Jolt");
        List<Collider> colliders = new ArrayList<>();
        for (Body body : inLargestWorld(leftOut)) {
            // A mesh that its metadata made solid is on no layer of its own.
            if (!body.node.type().equals("MeshInstance3D")) {
                layers.addWall(CollisionLayers.bits(body.node));
            }
            List<Matrix4d> inJolt = Jolt.place(body.world, body.parts);
            for (int i = 0; i < body.parts.size(); i++) {
                BodyShape part = body.parts.get(i);
                Matrix4d shown = new Matrix4d(body.world).mul(part.local());
                double size = shown.getScale(new Vector3d()).length();
                if (!shown.equals(inJolt.get(i), NOTICEABLE * size)) {
                    leftOut.warn(part.node(), part.node()::path, isJolt ? EVENED : STRETCHED);
                }
                // A difference that is only rounding is ignored, as it would open gaps between shapes.
                boolean differs = isJolt && !shown.equals(inJolt.get(i), FLAT * size);
                colliders.add(new Collider(part, differs ? inJolt.get(i) : shown));
            }
        }
        return colliders;
    }

    /** The bodies with shapes in the physics world that has the most shapes. */
    private List<Body> inLargestWorld(LeftOut leftOut) throws MapException {
        Map<SceneNode, List<Body>> worlds = new LinkedHashMap<>();
        for (Body body : all) {
            if (!body.parts.isEmpty()) {
                worlds.computeIfAbsent(ownerOfWorld(body.node), unused -> new ArrayList<>())
                        .add(body);
            }
        }
        SceneNode largest = worlds.keySet().stream()
                .max(Comparator.comparingLong(owner -> worlds.getOrDefault(owner, List.of()).stream()
                        .mapToLong(body -> body.parts.size())
                        .sum()))
                .orElse(null);
        List<Body> bodies = worlds.remove(largest);
        worlds.keySet().forEach(owner -> leftOut.add(owner::path, GodotReasons.OTHER_WORLD));
        return bodies == null ? List.of() : bodies;
    }

    /** A viewport is part of its parent's 3D world unless it asks for another. */
    private static SceneNode ownerOfWorld(SceneNode node) throws MapException {
        SceneNode parent = node.parent();
        return parent == null || node.flag("own_world_3d") || node.get("world_3d") != null
                ? node
                : ownerOfWorld(parent);
    }

    private static boolean isSingular(Matrix4dc transform) {
        Vector3d scale = transform.getScale(new Vector3d());
        return !transform.isFinite() || !(Math.abs(transform.determinant3x3()) > FLAT * scale.x * scale.y * scale.z);
    }
}
