package citadel.cook.floptle;

import citadel.cook.floptle.Colliders.Collider;
import citadel.cook.floptle.Scene.Node;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.cook.io.Notes;
import citadel.cook.mesh.Chooser;
import citadel.cook.mesh.Selection;
import citadel.cook.solid.SolidCollector;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.TriangleMesh;
import citadel.map.WalkRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Cooks a Floptle scene, prefab or geometry file. The map is Y up and in metres. */
public final class FloptleReader {
    /** The surface of what is solid but is in no navmesh. */
    private static final String NAV_EXCLUDE = "nav_exclude";

    private static final Set<String> SHAPED = Set.of("MapMesh", "Mesh", "Primitive");

    private final SolidCollector solids = new SolidCollector();
    private final List<Marker> markers = new ArrayList<>();
    private final LeftOut leftOut = new LeftOut();
    private final Chooser chooser;

    /** With those of no area, since they too take time. */
    private long placedTriangles;

    private FloptleReader(Selection selection) {
        chooser = new Chooser(selection);
    }

    public static GameMap read(Path file, Selection selection, Notes notes) throws IOException, MapException {
        FloptleReader reader = new FloptleReader(selection);
        Ron root = RonParser.read(file);
        String name = FloptleFiles.levelName(file);
        Path scene = root.kind() == Ron.Kind.MAP ? FloptleFiles.sceneOf(file).orElse(null) : file;
        if (scene == null) {
            reader.addAtOrigins(new Geometry(root, reader.leftOut));
            notes.warn("found no scene " + Messages.quote("scenes/" + name + ".ron") + ", so every shape is solid"
                    + " and stays at its own origin; add the scene to put them in their places");
        } else if (root.kind() == Ron.Kind.MAP) {
            LevelFiles.within(
                    "its scene " + FloptleFiles.shown(scene),
                    () -> reader.addScene(RonParser.read(scene), scene, file));
        } else {
            reader.addScene(root, file, null);
        }
        return reader.build(name, notes);
    }

    private GameMap build(String name, Notes notes) throws MapException {
        if (solids.triangleCount() == 0) {
            StringJoiner lines = new StringJoiner("; ");
            lines.add("nothing in the level is solid; tick Collidable on its floors and walls");
            leftOut.tell(lines::add);
            throw new MapException(lines.toString());
        }
        leftOut.tell(notes);
        GameMap map = solids.build(name).withFrame(Frame.Y_UP_METERS).withMarkers(markers);
        return map.surfaces().names().contains(NAV_EXCLUDE)
                ? map.withRules(WalkRules.NONE.withSurfaces(Map.of(), Set.of(NAV_EXCLUDE)))
                : map;
    }

    private void addAtOrigins(Geometry geometry) throws MapException {
        chooser.checkAllMatched("node");
        for (long id : geometry.ids()) {
            Shape shape = geometry.shape(id);
            solids.add(shape.solid(), shape.surfaces()::get);
        }
    }

    /** Returns the nodes. A prefab is a bare list of them. */
    private List<Node> addScene(Ron root, Path file, @Nullable Path geometryFile) throws MapException {
        boolean isPrefab = root.kind() == Ron.Kind.LIST;
        if (!isPrefab && (root.kind() != Ron.Kind.RECORD || root.find("nodes") == null)) {
            throw root.error("this is not a Floptle level: it has no nodes; cook scenes/NAME.ron or maps/NAME.map.ron");
        }
        Colliders colliders = new Colliders(file, geometryFile, leftOut);
        List<Node> nodes = Scene.place(isPrefab ? root.list() : root.list("nodes"), chooser, leftOut);
        for (Node node : nodes) {
            if (node.match().excluded()) {
                leftOut.add("left out by include and exclude", node.label());
            } else if (!node.disabled()) {
                add(node, colliders);
            }
        }
        return nodes;
    }

    private void add(Node node, Colliders colliders) throws MapException {
        Ron fields = node.fields();
        Ron matter = fields.find("matter");
        Ron body = fields.find("rigidbody");
        String kind = matter == null ? "Empty" : matter.variant();
        if (fields.flag("trigger")) {
            Collider zone = body != null
                    ? Colliders.ofBody(node, body)
                    : matter != null && SHAPED.contains(kind) ? colliders.ofMatter(node, matter) : null;
            if (zone == null) {
                leftOut.add("triggers with no shape, whose markers have no size", node.label());
            }
            markers.add(zone == null ? Markers.shapelessTrigger(node) : Markers.volume(node, zone));
            return;
        }
        // An element of the user interface is an empty node too, but it has no place in the world.
        if (kind.equals("Empty") && fields.find("ui") == null && fields.find("ui_layer") == null) {
            markers.add(Markers.point(node));
        }
        Ron mode = body == null ? null : body.find("mode");
        boolean isStaticBody = mode != null && mode.isWord("Static");
        boolean isTicked = fields.flag("collidable") || fields.flag("mesh_collider");
        // Terrain collides whether or not it is ticked.
        boolean matterCollides = kind.equals("Terrain") || (isTicked && body == null);
        if (!matterCollides && !isStaticBody) {
            if (SHAPED.contains(kind)) {
                leftOut.add(
                        body != null ? "left out as moving rigid bodies" : "left out as not collidable", node.label());
            }
        } else if (!chooser.keeps(node.match())) {
            leftOut.add("left out by include and exclude", node.label());
        } else if (body != null && !matterCollides) {
            addSolid(node, Colliders.ofBody(node, body));
            leftOut.add("static rigid bodies, which block with the body's shape and not the one drawn", node.label());
        } else {
            addSolid(node, matter == null ? null : colliders.ofMatter(node, matter));
        }
    }

    private void addSolid(Node node, @Nullable Collider collider) throws MapException {
        if (collider == null) {
            leftOut.warn("collidable, but empty, so they block nothing", node.label());
            return;
        }
        Shape shape = collider.shape();
        boolean isNavExcluded = node.fields().flag(NAV_EXCLUDE);
        try {
            placedTriangles += shape.solid().triangleCount();
            TriangleMesh.checkCounts(0, placedTriangles);
            solids.add(
                    shape.solid().transformed(collider.pose().matrix()),
                    group -> isNavExcluded ? NAV_EXCLUDE : shape.surfaces().get(group));
        } catch (MapException e) {
            throw Messages.at(node.fields().place() + ": node " + Messages.quote(node.name()), e);
        }
    }
}
