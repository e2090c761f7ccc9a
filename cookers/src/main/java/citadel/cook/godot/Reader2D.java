package citadel.cook.godot;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.geometry.WallStyle;
import citadel.cook.godot.Collector2D.PlacedMarker;
import citadel.cook.godot.Collector2D.World;
import citadel.cook.godot.GodotFormat.NoCollisionException;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.scene2d.Context2D;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.godot.tree.SceneTree;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.joml.Matrix3x2dc;
import org.joml.Matrix4d;
import org.locationtech.jts.geom.Envelope;

/** Makes a 2D map of the tile maps and static bodies of a Godot 4 scene, with its surfaces and markers. */
final class Reader2D {

    private Reader2D() {}

    static GameMap read(
            ProjectLoader project, SceneTree scenes, SceneNode root, String name, CookOptions options, Notes notes)
            throws MapException {
        LeftOut leftOut = GodotReasons.newList();
        Context2D scene2D = new Context2D(project, options, leftOut);
        List<World> worlds = Collector2D.collect(project, scenes, root, scene2D, leftOut);
        World chosen = Collections.max(
                worlds, Comparator.comparingLong(world -> world.content().solidCount()));
        for (World world : worlds) {
            if (world.content() != chosen.content() && world.content().solidCount() > 0) {
                leftOut.add(world.owner()::path, GodotReasons.OTHER_WORLD);
            }
        }
        double scale = root.locate(() -> WallStyle.scale(Collector2D.metadata(root)));
        GameMap map =
                chosen.content().solidCount() == 0 ? null : chosen.content().build(name, scale, ground(root));
        if (map == null || map.collision().triangleCount() == 0) {
            throw new NoCollisionException(scene2D.advice(), leftOut);
        }
        GodotMarkers markers = new GodotMarkers();
        for (PlacedMarker marker : chosen.markers()) {
            markers.add(marker.node(), inMap(marker.world(), scale), leftOut);
        }
        leftOut.report(notes);
        scene2D.report(notes);
        return map.withMarkers(markers.all());
    }

    private static Envelope ground(SceneNode root) throws MapException {
        Value given = root.value("metadata/citadel_ground");
        if (!given.isPresent()) {
            return new Envelope();
        }
        float[] box = Variants.vector(given, "Rect2", 4);
        if (box[2] < 1 || box[3] < 1) {
            throw given.error("is less than a pixel wide or high; give it the size of the level");
        }
        return new Envelope(box[0], (double) box[0] + box[2], box[1], (double) box[1] + box[3]);
    }

    /** Clockwise on the screen is the negative way around Y. Adding zero turns -0 into 0. */
    private static Matrix4d inMap(Matrix3x2dc world, double scale) {
        return new Matrix4d()
                .rotationY(0 - StrictMath.atan2(world.m01(), world.m00()))
                .setTranslation(world.m20() * scale + 0, 0, world.m21() * scale + 0);
    }
}
