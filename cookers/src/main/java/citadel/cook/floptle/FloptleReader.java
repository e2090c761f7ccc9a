package citadel.cook.floptle;

import citadel.cook.floptle.Colliders.Collider;
import citadel.cook.floptle.Colliders.GeometryFile;
import citadel.cook.floptle.FloptleScene.Node;
import citadel.cook.format.Notes;
import citadel.cook.format.Selection;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.cook.select.SelectionMatcher;
import citadel.cook.solid.SolidCollector;
import citadel.io.Messages;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Note;
import citadel.map.TriangleMesh;
import citadel.map.WalkRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cooks a Floptle scene, prefab or geometry file. The map is Y up and in metres. */
final class FloptleReader {
    // The reasons why a part of a scene is not in the map.
    static final Note NOT_CHOSEN = Note.info("as include and exclude choose");
    static final Note NOT_COLLIDABLE = Note.info("not collidable");
    static final Note MOVING = Note.info("a moving rigid body");
    static final Note DRAWN_SHAPE =
            Note.info("the drawn shape of a static rigid body, which blocks with the body's shape");
    static final Note NO_PARENT = Note.info("a parent that is not in the scene, so that its child is placed as a root");
    static final Note NO_SIZE = Note.info("the size of a trigger with no shape");
    static final Note EMPTY = Note.warning("collidable, but empty, so they block nothing");
    static final Note BAD_FACE =
            Note.warning("faces skipped as Floptle skips them, for under three corners or a bad index");

    /** The surface of what is solid but is in no navmesh. */
    private static final String NAV_EXCLUDE = "nav_exclude";

    private static final int MAX_LISTED_NAMES = 8;
    private static final Set<String> SHAPED = Set.of("MapMesh", "Mesh", "Primitive");

    private final SolidCollector solids = new SolidCollector();
    private final List<Marker> markers = new ArrayList<>();
    private final LeftOut leftOut = new LeftOut(MAX_LISTED_NAMES);
    private final Notes notes;
    private final SelectionMatcher matcher;

    /** Includes triangles with no area, since they take time too. */
    private long placedTriangles;

    private FloptleReader(Selection selection, Notes notes) {
        this.notes = notes;
        matcher = new SelectionMatcher(selection);
    }

    static GameMap read(Path file, String name, Selection selection, Notes notes) throws IOException, MapException {
        FloptleReader reader = new FloptleReader(selection, notes);
        Value root = RonParser.read(file);
        Path scene = Ron.isMap(root) ? FloptleFiles.sceneOf(file).orElse(null) : file;
        if (scene == null) {
            reader.addAtOrigins(new GeometryFile(root, reader.leftOut));
            notes.warn("found no scene " + Messages.quote("scenes/" + name + ".ron") + ", so every shape is solid"
                    + " and stays at its own origin; add the scene to put them in their places");
        } else if (Ron.isMap(root)) {
            ReadErrors.within(
                    "its scene " + FloptleFiles.shown(scene),
                    () -> reader.addScene(RonParser.read(scene), scene, file));
        } else {
            reader.addScene(root, file, null);
        }
        return reader.build(name);
    }

    private GameMap build(String name) throws MapException {
        if (solids.triangleCount() == 0) {
            throw new MapException(
                    "nothing in the level is solid; tick Collidable on its floors and walls" + leftOut.summary());
        }
        leftOut.report(notes);
        GameMap map = solids.build(name).withFrame(Frame.Y_UP_METERS).withMarkers(markers);
        return map.surfaces().names().contains(NAV_EXCLUDE)
                ? map.withRules(WalkRules.NONE.withSurfaces(Map.of(), Set.of(NAV_EXCLUDE)))
                : map;
    }

    private void addAtOrigins(GeometryFile geometry) throws MapException {
        matcher.checkAllMatched("node");
        for (long id : geometry.ids()) {
            FloptleMesh shape = geometry.shape(id);
            solids.add(shape.solid(), shape.surfaces()::get);
        }
    }

    /** Returns the nodes. A prefab is a bare list of them. */
    private List<Node> addScene(Value root, Path file, @Nullable Path geometryFile) throws MapException {
        boolean isPrefab = root.isList();
        if (!isPrefab && !root.has("nodes")) {
            throw root.problem(
                    "this is not a Floptle level: it has no nodes; cook scenes/NAME.ron or maps/NAME.map.ron");
        }
        Colliders colliders = new Colliders(file, geometryFile, leftOut, notes);
        List<Node> nodes = FloptleScene.place((isPrefab ? root : root.get("nodes")).items(), matcher, leftOut);
        for (Node node : nodes) {
            if (node.match().excluded()) {
                leftOut.add(node::label, NOT_CHOSEN);
            } else if (!node.disabled()) {
                add(node, colliders);
            }
        }
        return nodes;
    }

    private void add(Node node, Colliders colliders) throws MapException {
        Value fields = node.fields();
        Value matter = fields.get("matter");
        Value body = fields.get("rigidbody");
        String kind = matter.isPresent() ? Ron.variant(matter) : "Empty";
        if (fields.get("trigger").flag(false)) {
            Collider zone = body.isPresent()
                    ? Colliders.ofBody(node, body)
                    : SHAPED.contains(kind) ? colliders.ofMatter(node, matter) : null;
            if (zone == null) {
                leftOut.add(node::label, NO_SIZE);
            }
            markers.add(zone == null ? FloptleMarkers.shapelessTrigger(node) : FloptleMarkers.volume(node, zone));
            return;
        }
        // An element of the user interface is an empty node too, but it has no place in the world.
        if (kind.equals("Empty") && !fields.has("ui") && !fields.has("ui_layer")) {
            markers.add(FloptleMarkers.point(node));
        }
        boolean isStaticBody = body.get("mode").tag().equals("Static");
        boolean isTicked = fields.get("collidable").flag(false)
                || fields.get("mesh_collider").flag(false);
        // Terrain collides whether or not it is ticked.
        boolean matterCollides = kind.equals("Terrain") || (isTicked && !body.isPresent());
        if (!matterCollides && !isStaticBody) {
            if (SHAPED.contains(kind)) {
                leftOut.add(node::label, body.isPresent() ? MOVING : NOT_COLLIDABLE);
            }
        } else if (!matcher.keeps(node.match())) {
            leftOut.add(node::label, NOT_CHOSEN);
        } else if (body.isPresent() && !matterCollides) {
            addSolid(node, Colliders.ofBody(node, body));
            leftOut.add(node::label, DRAWN_SHAPE);
        } else {
            addSolid(node, matter.isPresent() ? colliders.ofMatter(node, matter) : null);
        }
    }

    private void addSolid(Node node, @Nullable Collider collider) throws MapException {
        if (collider == null) {
            leftOut.add(node::label, EMPTY);
            return;
        }
        FloptleMesh shape = collider.shape();
        boolean isNavExcluded = node.fields().get(NAV_EXCLUDE).flag(false);
        try {
            placedTriangles += shape.solid().triangleCount();
            TriangleMesh.checkCounts(0, placedTriangles);
            solids.add(
                    shape.solid().transformed(collider.pose().matrix()),
                    group -> isNavExcluded ? NAV_EXCLUDE : shape.surfaces().get(group));
        } catch (MapException e) {
            throw ReadErrors.at(node.named().place(), e);
        }
    }
}
