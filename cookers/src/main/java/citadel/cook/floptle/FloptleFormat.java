package citadel.cook.floptle;

import citadel.cook.floptle.Colliders.Collider;
import citadel.cook.floptle.Colliders.GeometryFile;
import citadel.cook.floptle.FloptleScene.Node;
import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.format.Selection;
import citadel.cook.geometry.MarkerMath;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Scenes, prefabs and geometry files of the Floptle engine. The map is Y up and in metres. */
public final class FloptleFormat extends LevelFormat {
    private static final int MAX_TEXT_CHARS = 1000;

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

    public FloptleFormat() {
        super("Floptle", List.of("ron"), Option.UP, Option.PARTS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        Reader reader = new Reader(options.selection(), notes);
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

    /** A geometry file beside its scene is a part of that level. */
    @Override
    public boolean recognizes(Path file) {
        return !FloptleFiles.hasSceneBeside(file);
    }

    @Override
    public String stem(String fileName) {
        return FloptleFiles.levelName(fileName);
    }

    @Override
    public Optional<Path> settingsFallback(Path file) throws MapException {
        return FloptleFiles.partnerOf(file);
    }

    /** Decides which nodes of one level are solid and which are markers. */
    private static final class Reader {
        private final SolidCollector solids = new SolidCollector();
        private final List<Marker> markers = new ArrayList<>();
        private final LeftOut leftOut = new LeftOut(MAX_LISTED_NAMES);
        private final Notes notes;
        private final SelectionMatcher matcher;

        /** Includes triangles with no area, since they take time too. */
        private long placedTriangles;

        private Reader(Selection selection, Notes notes) {
            this.notes = notes;
            matcher = new SelectionMatcher(selection);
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
                markers.add(
                        zone == null
                                ? marker(node, "trigger", node.world().position(), new Vector3d())
                                : volumeMarker(node, zone));
                return;
            }
            // An element of the user interface is an empty node too, but it has no place in the world.
            if (kind.equals("Empty") && !fields.has("ui") && !fields.has("ui_layer")) {
                markers.add(pointMarker(node));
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
                        shape.solid().transformed(collider.world().matrix()),
                        group -> isNavExcluded ? NAV_EXCLUDE : shape.surfaces().get(group));
            } catch (MapException e) {
                throw ReadErrors.at(node.named().place(), e);
            }
        }
    }

    /** Its type is the node's first tag. */
    private static Marker pointMarker(Node node) throws MapException {
        List<String> tags = node.fields().get("tags").texts();
        return marker(node, tags.isEmpty() ? "" : tags.get(0), node.world().position(), new Vector3d());
    }

    /** The box around a trigger's shape, turned with the node. */
    private static Marker volumeMarker(Node node, Collider collider) throws MapException {
        Vector3d size = new Vector3d(collider.shape().size())
                .mul(collider.world().scale())
                .absolute();
        return marker(node, "trigger", collider.world().place(collider.shape().centre()), size);
    }

    private static Marker marker(Node node, String type, Vector3d position, Vector3d size) throws MapException {
        String tags = String.join(",", node.fields().get("tags").texts());
        String layer = node.fields().get("layer").text("");
        if (Stream.of(node.name(), tags, layer).anyMatch(text -> text.length() > MAX_TEXT_CHARS)) {
            throw node.error("has a name, layer or tags of more than " + MAX_TEXT_CHARS + " characters; shorten them");
        }
        Map<String, Object> properties = new HashMap<>(Map.of("tags", tags, "layer", layer));
        properties.values().removeIf(""::equals);
        Matrix4d world = node.world().unscaled().matrix().setTranslation(position);
        return MarkerMath.marker(node.name(), type, world, size, properties, node.named()::problem);
    }
}
