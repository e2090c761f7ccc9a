package citadel.cook.floptle;

import citadel.cook.floptle.FloptleScene.FloptleTransform;
import citadel.cook.floptle.FloptleScene.Node;
import citadel.cook.format.Notes;
import citadel.cook.gltf.GltfFormat;
import citadel.cook.io.Cache;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.cook.solid.Solid;
import citadel.cook.solid.Solids;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.Note;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds the shape that the engine gives a node. Not thread-safe. */
final class Colliders {
    private static final double CUBE_EDGE = 1.4;
    private static final double PLANE_THICKNESS = 0.04;
    private static final double SPHERE_RADIUS = 0.85;
    private static final double MIN_BODY_RADIUS = 0.01;
    private static final String REMEDY = ", or leave the node out with --exclude";

    /** A geometry file: meshes by their ids, each read when it is first asked for. Not thread-safe. */
    static final class GeometryFile {
        private static final Pattern ID = Pattern.compile("0|[1-9]\\d{0,9}");

        private final Map<Long, Value> records = new LinkedHashMap<>();
        private final Cache<Long, FloptleMesh> shapes = new Cache<>();
        private final LeftOut leftOut;

        GeometryFile(Value root, LeftOut leftOut) throws MapException {
            this.leftOut = leftOut;
            if (!Ron.isMap(root)) {
                throw root.expected("meshes by their ids, in { }");
            }
            for (String id : root.keys()) {
                if (!ID.matcher(id).matches() || Long.parseLong(id) > Ron.MAX_ID) {
                    throw root.get(id).invalid("is not a mesh's id, which is a whole number from 0 to " + Ron.MAX_ID);
                }
                records.put(Long.valueOf(id), root.get(id).called("mesh " + id));
            }
        }

        Set<Long> ids() {
            return records.keySet();
        }

        /** The id must be one of {@link #ids}. */
        FloptleMesh shape(long id) throws MapException {
            return shapes.get(
                    id, () -> FloptleMesh.ofMesh(Objects.requireNonNull(records.get(id)), "mesh " + id, leftOut));
        }
    }

    /** A shape with its world transform. */
    record Collider(FloptleMesh shape, FloptleTransform world) {}

    private final Path sceneFile;
    private final LeftOut leftOut;
    private final Notes notes;
    private final Cache<Path, FloptleMesh> models = new Cache<>();
    private @Nullable Path geometryFile;
    private @Nullable GeometryFile geometry;

    /** Without a geometry file, the scene's own is looked for when a node first needs it. */
    Colliders(Path sceneFile, @Nullable Path geometryFile, LeftOut leftOut, Notes notes) {
        this.sceneFile = sceneFile;
        this.geometryFile = geometryFile;
        this.leftOut = leftOut;
        this.notes = notes;
    }

    /** The collider for a node's {@code matter}, which is Floptle's word for its content. Null for an empty node. */
    @Nullable
    Collider ofMatter(Node node, Value matter) throws MapException {
        return switch (Ron.variant(matter)) {
            case "MapMesh" -> new Collider(mapMesh(node, matter), node.world());
            case "Mesh" -> new Collider(model(node, matter.get("asset_path").text()), node.world());
            case "Primitive" -> primitive(node, matter.get("shape"));
            case "Terrain", "Tilemap" ->
                throw node.error(
                        "is a " + Ron.variant(matter) + " that collides, and those cannot be cooked; rebuild it"
                                + " from map shapes or a glTF model" + REMEDY);
            case "Empty" -> null;
            default ->
                throw node.error("is collidable, but its matter " + Messages.quote(Ron.variant(matter))
                        + " cannot be cooked; use MapMesh, Mesh or Primitive, untick Collidable" + REMEDY);
        };
    }

    /** A body's sphere and capsule keep their size at any scale. */
    static Collider ofBody(Node node, Value body) throws MapException {
        double radius = Math.max(body.get("radius").number(0.5), MIN_BODY_RADIUS);
        if (body.get("boxed").flag(false)) {
            Vector3d edges = Ron.vector(body.get("half_extents"), 0.5)
                    .mul(node.world().scale())
                    .absolute()
                    .mul(2);
            return sized(node, Solids.box(edges.x, edges.y, edges.z));
        }
        return body.get("capsule").flag(false)
                ? capsule(node, radius, body.get("height").number(2) - 2 * radius)
                : sized(node, Solids.sphere(radius));
    }

    private static Collider primitive(Node node, Value shape) throws MapException {
        Vector3d scale = new Vector3d(node.world().scale()).absolute();
        Vector3d cube = new Vector3d(scale).mul(CUBE_EDGE);
        return switch (Ron.variant(shape)) {
            case "Cube" -> sized(node, Solids.box(cube.x, cube.y, cube.z));
            case "Plane" -> sized(node, Solids.box(cube.x, cube.y, PLANE_THICKNESS * Math.max(scale.z, 1)));
            case "Sphere" -> sized(node, Solids.sphere(SPHERE_RADIUS * scale.get(scale.maxComponent())));
            case "Capsule" -> capsule(node, Math.max(scale.x, scale.z) / 2, scale.y);
            default ->
                throw node.error("has the shape " + Messages.quote(Ron.variant(shape))
                        + ", which cannot be cooked; use a Cube, Plane, Sphere or Capsule" + REMEDY);
        };
    }

    private static Collider capsule(Node node, double radius, double segment) throws MapException {
        return sized(node, segment > 0 ? Solids.capsule(radius, segment + 2 * radius) : Solids.sphere(radius));
    }

    /** For a solid that already has its size in the world. Its surface is the project material that the node uses. */
    private static Collider sized(Node node, Solid solid) throws MapException {
        String source = node.fields().get("material").get("source").text("");
        String file = source.substring(Math.max(source.lastIndexOf('/'), source.lastIndexOf('\\')) + 1);
        return new Collider(
                FloptleMesh.of(solid, file.replaceFirst("\\.ron$", "")),
                node.world().unscaled());
    }

    private FloptleMesh mapMesh(Node node, Value matter) throws MapException {
        Value embedded = matter.get("geo");
        if (embedded.isPresent()) {
            return FloptleMesh.ofMesh(embedded, node.label(), leftOut);
        }
        long id = Ron.id(matter.get("id"));
        Path file = geometryFile != null
                ? geometryFile
                : FloptleFiles.geometryOf(sceneFile).orElse(null);
        if (file == null) {
            throw node.error("needs mesh " + id + ", but there is no "
                    + Messages.quote("maps/" + FloptleFiles.levelName(sceneFile) + ".map.ron")
                    + "; put it in the project, or beside the scene");
        }
        geometryFile = file;
        String shown = FloptleFiles.shown(file);
        GeometryFile meshes = geometry != null
                ? geometry
                : ReadErrors.within(shown, () -> new GeometryFile(RonParser.read(file), leftOut));
        geometry = meshes;
        if (!meshes.ids().contains(id)) {
            throw node.error(
                    "needs mesh " + id + ", which is not in " + shown + "; save the scene again in Floptle" + REMEDY);
        }
        return ReadErrors.within(shown, () -> meshes.shape(id));
    }

    private FloptleMesh model(Node node, String path) throws MapException {
        String place = node.position() + ": model " + Messages.quote(path);
        Path file = ReadErrors.within(place, () -> FloptleFiles.model(sceneFile, path))
                .orElseThrow(() -> node.error("collides as the model " + Messages.quote(path)
                        + ", which is missing; put it at that path in the project" + REMEDY));
        Notes named = note -> notes.add(new Note(note.level(), Messages.quote(path) + ": " + note.text()));
        // The key is the real path, so that a file is read once however its path is spelled.
        return models.get(
                ReadErrors.within(place, file::toRealPath),
                () -> FloptleMesh.ofModel(ReadErrors.within(place, () -> GltfFormat.readAllMeshes(file, named))));
    }
}
