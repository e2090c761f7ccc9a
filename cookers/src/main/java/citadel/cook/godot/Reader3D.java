package citadel.cook.godot;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.geometry.MarkerMath;
import citadel.cook.geometry.SurfaceBuilder;
import citadel.cook.geometry.Welder;
import citadel.cook.godot.GodotFormat.NoCollisionException;
import citadel.cook.godot.StaticBodies.Collider;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.tree.CollisionLayers;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.select.LeftOut;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.util.List;
import org.joml.Vector3d;

/** Reads the static collision of a 3D scene of Godot 4 in world space, with its surfaces and markers. */
final class Reader3D {
    private final Welder collision = new Welder();
    private final SurfaceBuilder surfaces = new SurfaceBuilder();

    private Reader3D() {}

    /**
     * The map is Y up and in metres, as Godot is. Each reason to leave something out gets a note. Throws
     * {@link NoCollisionException}, and gives no notes, if nothing in the tree is solid in 3D.
     */
    static GameMap read(ProjectLoader project, SceneNode root, String name, CookOptions options, Notes notes)
            throws MapException {
        LeftOut leftOut = GodotReasons.newList();
        GodotMarkers markers = new GodotMarkers();
        Shapes3D shapes = new Shapes3D(project);
        CollisionLayers layers = new CollisionLayers(project, 3, options.layers());
        List<Collider> colliders = new Collector3D(project, shapes, layers, markers, leftOut)
                .collect(root)
                .place(project, layers, leftOut);
        Boundaries.replace(colliders, root, shapes, notes);
        Reader3D reader = new Reader3D();
        for (Collider collider : colliders) {
            if (!reader.add(collider)) {
                leftOut.add(collider.part().node()::path, GodotReasons.NO_AREA);
            }
        }
        TriangleMesh mesh = reader.collision.build();
        if (mesh.triangleCount() == 0) {
            throw new NoCollisionException(
                    "give it a StaticBody3D with a shape, CSG with use_collision, or a GridMap whose items have shapes",
                    leftOut);
        }
        leftOut.report(notes);
        layers.report(notes);
        return GameMap.of(name, mesh)
                .withFrame(Frame.Y_UP_METERS)
                .withSurfaces(reader.surfaces.build())
                .withMarkers(markers.all());
    }

    /** Returns whether any triangle was left after welding. */
    private boolean add(Collider collider) throws MapException {
        int surface;
        try {
            surface = surfaces.idOf(collider.part().surface());
        } catch (MapException e) {
            throw collider.part()
                    .node()
                    .error(
                            "past the limit of 65,535 surfaces with names of 1,000 characters; use fewer or shorter names");
        }
        int second = collider.world().determinant3x3() < 0 ? 2 : 1;
        boolean any = false;
        for (int triangle = 0; triangle < collider.part().shape().mesh().triangleCount(); triangle++) {
            if (collision.triangle(
                    corner(collider, triangle, 0),
                    corner(collider, triangle, second),
                    corner(collider, triangle, 3 - second))) {
                surfaces.addTriangle(surface);
                any = true;
            }
        }
        return any;
    }

    private static Vec3 corner(Collider collider, int triangle, int corner) throws MapException {
        Vec3 local = collider.part().shape().mesh().corner(triangle, corner);
        Vector3d point = collider.world().transformPosition(new Vector3d(local.x(), local.y(), local.z()));
        Vec3 placed = MarkerMath.rounded(point);
        if (!placed.isFinite()) {
            throw collider.part().node().error("a vertex is not at a finite position; correct its transform");
        }
        return placed;
    }
}
