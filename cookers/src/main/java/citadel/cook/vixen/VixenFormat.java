package citadel.cook.vixen;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.format.Selection;
import citadel.cook.geometry.MarkerMath;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.cook.select.SelectionMatcher;
import citadel.cook.select.SelectionMatcher.Match;
import citadel.cook.solid.Solid;
import citadel.cook.solid.SolidCollector;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Note;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Scenes and prefabs of the Vixen editor. */
public final class VixenFormat extends LevelFormat {
    // The reasons why a part of a scene is not in the map.
    static final Note NOT_CHOSEN = Note.info("as include and exclude choose");
    static final Note MODEL = Note.warning("a model or an asset with no !BoxCollision");
    static final Note DAMAGED = Note.warning("the damaged faces of a mesh, which the editor drops too");
    static final Note NO_AREA = Note.warning("a shape with no area, or a boolean that leaves nothing");
    static final Note SPAWN_SHAPE = Note.info("the !PrimitiveShape that shows a spawn point");
    private static final int MAX_LISTED_NAMES = 40;
    private static final long MAX_FILE_BYTES = 32L << 20;

    public VixenFormat() {
        super("Vixen", List.of("vxscene", "vxprefab"), Option.UP, Option.PARTS);
    }

    /** The map is Y up and in metres, as Vixen is. Each reason to leave something out gets a note. */
    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        Value scene = Yaml.read(file, MAX_FILE_BYTES);
        Value version = scene.get("version");
        if (Scalars.integer(version) > 1) {
            throw version.error(
                    "is " + Scalars.integer(version) + ", and only version 1 is read; export the level as .glb");
        }
        Materials materials = new Materials(file);
        Reader reader = new Reader(materials, options.selection());
        reader.warnings.checkScene(scene);
        for (Entity root : Entity.all(scene.get("roots"))) {
            reader.visit(root, new Reader.Context(new Matrix4d(), new Quaterniond(), Match.NONE, false));
        }
        reader.matcher.checkAllMatched("entity");
        if (reader.solids.triangleCount() == 0 && reader.markers.isEmpty()) {
            List<String> lines = new ArrayList<>();
            reader.report(note -> lines.add(note.text()));
            throw new MapException(String.join("; ", lines));
        }
        reader.report(notes);
        materials.note().ifPresent(notes::info);
        return reader.solids.build(name).withFrame(Frame.Y_UP_METERS).withMarkers(reader.markers);
    }

    /** Walks one scene, and decides which entities are solid and which are markers. */
    private static final class Reader {
        /**
         * An entity's world transform, and what else its children inherit.
         *
         * @param turn its rotation and its ancestors', without their scales
         * @param isBoolean whether the children's shapes are operands
         */
        private record Context(Matrix4d world, Quaterniond turn, Match match, boolean isBoolean) {}

        private final SolidCollector solids = new SolidCollector();
        private final List<Marker> markers = new ArrayList<>();
        private final LeftOut leftOut = new LeftOut(MAX_LISTED_NAMES);
        private final VixenWarnings warnings = new VixenWarnings();
        private final SelectionMatcher matcher;
        private final FaceGroups faceGroups;
        private final EntityMeshes meshes;
        private final Booleans booleans;

        private Reader(Materials materials, Selection selection) {
            matcher = new SelectionMatcher(selection);
            faceGroups = new FaceGroups(materials);
            meshes = new EntityMeshes(faceGroups, leftOut, warnings);
            booleans = new Booleans(
                    meshes,
                    faceGroups,
                    warnings,
                    operand -> matcher.match(operand.name()).excluded());
        }

        private void report(Notes notes) {
            leftOut.report(notes);
            warnings.report(notes);
            if (solids.triangleCount() == 0) {
                notes.warn("nothing in the scene is solid; under roots, give an entity parameters, a mesh,"
                        + " a !PrimitiveShape or a !BoxCollision");
            }
        }

        private void visit(Entity entity, Context parent) throws MapException {
            Context own = new Context(
                    new Matrix4d(parent.world()).mul(entity.local()),
                    new Quaterniond(parent.turn()).mul(entity.rotation()),
                    parent.match().or(matcher.match(entity.name())),
                    entity.isBoolean());
            if (!own.match().excluded()) {
                warnings.checkEntity(entity);
            }
            boolean hasShape = EntityMeshes.hasShape(entity);
            if (matcher.keeps(own.match())) {
                addSolids(entity, own, hasShape, parent.isBoolean());
            } else if (hasShape || entity.has("!BoxCollision") || entity.has("!Collider")) {
                if (!parent.isBoolean() || own.match().excluded() || !matcher.keeps(parent.match())) {
                    leftOut.add(entity::name, NOT_CHOSEN);
                }
            }
            if (!own.match().excluded()) {
                addMarker(entity, own.world(), hasShape);
            }
            for (Entity child : entity.children()) {
                visit(child, own);
            }
        }

        private void addSolids(Entity entity, Context own, boolean hasShape, boolean isOperand) throws MapException {
            List<Solid> boxes = meshes.boxes(entity);
            for (Solid box : boxes) {
                Vector3d position = own.world().getTranslation(new Vector3d());
                add(entity, box, new Matrix4d().translation(position).rotate(own.turn()));
            }
            if (hasShape && !isOperand) {
                addShape(entity, own.world(), !boxes.isEmpty());
            }
            if (!hasShape && boxes.isEmpty()) {
                if (entity.has("!Collider")) {
                    throw entity.error("the shape of a !Collider exists only while the game runs;"
                            + " give the entity a !BoxCollision, or leave it out with exclude");
                }
                if (entity.has("!MeshRenderable") || entity.get("asset").isPresent()) {
                    leftOut.add(entity::name, MODEL);
                }
            }
        }

        private void addShape(Entity entity, Matrix4d world, boolean hasBox) throws MapException {
            if (entity.isBoolean()) {
                add(entity, booleans.evaluate(entity, world), world);
                return;
            }
            boolean isPrimitive = !EntityMeshes.isBlockout(entity);
            if (isPrimitive && entity.has("!SpawnPoint")) {
                leftOut.add(entity::name, SPAWN_SHAPE);
            } else if (!(isPrimitive && hasBox)) {
                Solid shape = meshes.shape(entity);
                if (shape.faceCount() > 0) {
                    add(entity, shape, world);
                }
            }
        }

        private void add(Entity entity, Solid solid, Matrix4d world) throws MapException {
            int before = solids.triangleCount();
            try {
                solids.add(solid.transformed(world), faceGroups::surface);
            } catch (MapException e) {
                throw ReadErrors.at(entity.place(), e);
            }
            if (solids.triangleCount() == before) {
                leftOut.add(entity::name, NO_AREA);
            }
        }

        private void addMarker(Entity entity, Matrix4d world, boolean hasShape) throws MapException {
            List<Value> spawns = entity.components("!SpawnPoint");
            boolean isBare = !hasShape
                    && entity.children().isEmpty()
                    && entity.get("components").items().isEmpty()
                    && !entity.get("light").isPresent()
                    && !entity.get("asset").isPresent();
            if (spawns.isEmpty() && !isBare) {
                return;
            }
            Map<String, Object> properties = isBare
                    ? Map.of()
                    : Map.of("index", (double) Scalars.integer(spawns.get(0).get("index")));
            markers.add(MarkerMath.marker(
                    entity.name(), isBare ? "" : "spawn", world, new Vector3d(), properties, entity::error));
        }
    }
}
