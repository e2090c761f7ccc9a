package citadel.cook.godot;

import citadel.cook.format.Notes;
import citadel.cook.godot.Shapes3D.Shape;
import citadel.cook.godot.StaticBodies.BodyShape;
import citadel.cook.godot.StaticBodies.Collider;
import citadel.cook.godot.csg.CsgShapes;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.Transforms3D;
import citadel.cook.solid.Box;
import citadel.io.Messages;
import citadel.map.Bounds;
import citadel.map.MapException;
import citadel.map.MeshBuilder;
import citadel.map.TriangleMesh;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Replaces the endless plane of each WorldBoundaryShape3D with a rectangle that spans the level. */
final class Boundaries {
    /** In metres, on every side of the level. */
    private static final double MARGIN = 25;

    /** In metres: how far from the collision and the markers scenery counts. A sky dome would make the bake slow. */
    private static final double SCENERY_REACH = 200;

    /** A failure may be slow, and each instance would repeat it. */
    private static final int MAX_FAILURES = 20;

    private final Shapes3D shapes;
    private final CsgShapes csg;
    private final Box level = Box.nothing();
    private final Box scenery = Box.nothing();
    private final IdentityHashMap<TriangleMesh, Bounds> bounds = new IdentityHashMap<>();
    private int failures;

    private Boundaries(Shapes3D shapes) {
        this.shapes = shapes;
        this.csg = shapes.newCsg();
    }

    static void replace(List<Collider> colliders, SceneNode root, Shapes3D shapes, Notes notes) throws MapException {
        Collider first = colliders.stream()
                .filter(collider -> plane(collider) != null)
                .findFirst()
                .orElse(null);
        if (first == null) {
            return;
        }
        Boundaries boundaries = new Boundaries(shapes);
        boolean coversAll = boundaries.measure(colliders, root);
        for (int i = 0; i < colliders.size(); i++) {
            Matrix4d plane = plane(colliders.get(i));
            if (plane != null) {
                colliders.set(i, boundaries.face(colliders.get(i).part(), plane));
            }
        }
        Box box = boundaries.level;
        String note = String.format(
                Locale.ROOT,
                "a WorldBoundaryShape3D is endless, so %s and any other span x from %.0f to %.0f and z from %.0f to %.0f",
                Messages.quote(first.part().node().path()),
                box.min().x,
                box.max().x,
                box.min().z,
                box.max().z);
        if (coversAll) {
            notes.info(note);
        } else {
            notes.warn(note + "; some nodes or meshes may lie beyond that, so add a Marker3D if players go there");
        }
    }

    /** Returns whether the box is known to hold all the scenery. */
    private boolean measure(List<Collider> colliders, SceneNode root) throws MapException {
        for (Collider collider : colliders) {
            Matrix4d plane = plane(collider);
            if (plane == null) {
                add(level, collider.part().shape().mesh(), collider.world());
            } else {
                addIfFinite(level, plane.getTranslation(new Vector3d()));
            }
        }
        visit(root, new Matrix4d());
        Vector3d least = new Vector3d(level.min()).sub(new Vector3d(SCENERY_REACH));
        Vector3d most = new Vector3d(level.max()).add(new Vector3d(SCENERY_REACH));
        addIfFinite(level, least.max(scenery.min()).min(level.min()));
        addIfFinite(level, most.min(scenery.max()).max(level.max()));
        level.min().sub(new Vector3d(MARGIN)).floor();
        level.max().add(new Vector3d(MARGIN)).ceil();
        return failures == 0
                && scenery.min().x >= level.min().x
                && scenery.min().z >= level.min().z
                && scenery.max().x <= level.max().x
                && scenery.max().z <= level.max().z;
    }

    private void visit(SceneNode node, @Nullable Matrix4d parent) throws MapException {
        Matrix4d world = Transforms3D.world(node, parent);
        if (world != null && Transforms3D.isSpatial(node)) {
            addIfFinite(node.type().equals("Marker3D") ? level : scenery, world.getTranslation(new Vector3d()));
            add(scenery, drawn(node), world);
        }
        for (SceneNode child : node.children()) {
            visit(child, world);
        }
    }

    /** The mesh that a node draws. Unreadable scenery is not an error, and the node's position still counts. */
    private TriangleMesh drawn(SceneNode node) {
        try {
            if (failures < MAX_FAILURES) {
                return CsgShapes.isCsg(node) ? csg.of(node).toMesh() : shapes.meshOf(node);
            }
        } catch (MapException unread) {
            failures++;
        }
        return TriangleMesh.EMPTY;
    }

    private void add(Box box, TriangleMesh mesh, Matrix4dc world) {
        if (mesh.triangleCount() > 0) {
            Bounds own = bounds.computeIfAbsent(mesh, TriangleMesh::bounds);
            Vector3d min = new Vector3d(own.min().x(), own.min().y(), own.min().z());
            Vector3d max = new Vector3d(own.max().x(), own.max().y(), own.max().z());
            world.transformAab(min, max, min, max);
            addIfFinite(box, min);
            addIfFinite(box, max);
        }
    }

    /**
     * The smallest rectangle in the plane that covers the projection of the level's box. Two of its edges are
     * horizontal.
     */
    private Collider face(BodyShape part, Matrix4d plane) throws MapException {
        Vector3d normal = plane.getColumn(0, new Vector3d()).cross(plane.getColumn(1, new Vector3d()));
        normal.normalize(Math.signum(plane.determinant3x3()));
        Vector3d across = Math.abs(normal.y) > 0.999 ? new Vector3d(0, 0, 1) : new Vector3d(0, 1, 0);
        across.cross(normal).normalize();
        Matrix4d frame = new Matrix4d(plane).set3x3(new Matrix3d(across, new Vector3d(normal).cross(across), normal));
        Vector3d min = new Vector3d();
        Vector3d max = new Vector3d();
        new Matrix4d(frame).invertAffine().transformAab(level.min(), level.max(), min, max);
        MeshBuilder mesh = new MeshBuilder();
        mesh.quad(
                mesh.vertex(min.x, min.y, 0),
                mesh.vertex(max.x, min.y, 0),
                mesh.vertex(max.x, max.y, 0),
                mesh.vertex(min.x, max.y, 0));
        return new Collider(new BodyShape(part.node(), Shape.of(mesh.build()), part.local(), part.surface()), frame);
    }

    private static @Nullable Matrix4d plane(Collider collider) {
        Matrix4dc plane = collider.part().shape().plane();
        return plane == null ? null : new Matrix4d(collider.world()).mul(plane);
    }

    private static void addIfFinite(Box box, Vector3d point) {
        if (point.isFinite()) {
            box.add(point);
        }
    }
}
