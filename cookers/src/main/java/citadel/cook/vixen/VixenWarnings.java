package citadel.cook.vixen;

import citadel.cook.format.Notes;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.io.Spelling;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** Warns of values that the editor accepts but that are probably mistakes. Not thread-safe. */
final class VixenWarnings {
    private static final int MAX_LISTED = 40;

    /** How far from 1 a quaternion's length may be. Numbers rounded to one decimal stay within it. */
    private static final double UNIT_MARGIN = 0.1;

    private static final List<String> SCENE_KEYS = words("version name roots");
    private static final List<String> ENTITY_KEYS = words(
            "id name position rotation scale parameters mesh boolean materials children components asset shape light");
    private static final List<String> SHAPE_KEYS = words("kind size sides steps thickness inner");
    private static final List<String> MESH_KEYS = words("positions corners faces groups smoothing texCoords");
    private static final List<String> NEEDED_MESH_KEYS = words("positions corners faces");
    private static final List<String> MATERIAL_KEYS = words("group material");
    private static final List<String> BOX_KEYS = words("halfExtents centre friction");
    private static final List<String> PRIMITIVE_KEYS = words("kind material");
    private static final List<String> SPAWN_KEYS = words("index");

    /** By kind, the keys whose least value gives a shape that few would want. */
    private static final Map<String, List<String>> NEEDED_SHAPE_KEYS = Map.of(
            "stairs", words("steps"),
            "cylinder", words("sides"),
            "cone", words("sides"),
            "pipe", words("sides inner"),
            "sphere", words("sides steps"),
            "capsule", words("sides steps"),
            "torus", words("sides steps inner"),
            "doorframe", words("inner"),
            "arch", words("sides inner"));

    private final List<String> listed = new ArrayList<>();
    private int unlisted;

    void checkScene(Value scene) throws MapException {
        checkKeys(scene, SCENE_KEYS);
    }

    void checkEntity(Entity entity) throws MapException {
        checkKeys(entity.data(), ENTITY_KEYS);
        checkKeys(entity.get("parameters"), SHAPE_KEYS);
        checkKeys(entity.get("mesh"), MESH_KEYS);
        checkKeys(entity.get("materials").items(), MATERIAL_KEYS);
        checkKeys(entity.components("!BoxCollision"), BOX_KEYS);
        checkKeys(entity.components("!PrimitiveShape"), PRIMITIVE_KEYS);
        checkKeys(entity.components("!SpawnPoint"), SPAWN_KEYS);
        Value rotation = entity.get("rotation");
        double length = Math.sqrt(Arrays.stream(Scalars.numbers(rotation, 4))
                .map(part -> part * part)
                .sum());
        if (length != 0 && Math.abs(length - 1) > UNIT_MARGIN) {
            add(
                    entity,
                    rotation,
                    "rotation " + Messages.quote(rotation.text()) + " was scaled to a length of 1, since it is"
                            + " a quaternion x y z w and not angles; a quarter turn about Y is 0 0.7071 0 0.7071");
        }
    }

    void checkParameters(Entity entity) throws MapException {
        Value parameters = entity.get("parameters");
        String kind = Scalars.word(parameters.get("kind"));
        Value size = parameters.get("size");
        Vector3d lengths = Scalars.vector(size);
        boolean usesHeight = !kind.equals("plane") && !kind.equals("torus");
        if (!size.isPresent()) {
            add(entity, size, "parameters has no size, so the shape is 0.1 mm across; add one, as in size: 4 3 1");
        } else if (lengths.x <= 0 || lengths.z <= 0 || (usesHeight && lengths.y <= 0)) {
            add(
                    entity,
                    size,
                    "size " + Messages.quote(size.text())
                            + " leaves the shape 0.1 mm thick; give three numbers above 0");
        }
        for (String key : NEEDED_SHAPE_KEYS.getOrDefault(kind, List.of())) {
            if (!parameters.get(key).isPresent()) {
                add(entity, parameters, "parameters has no " + key + ", so the least value is used; add it");
            }
        }
    }

    /** Returns whether the mesh has every key that it needs. */
    boolean checkMesh(Entity entity) throws MapException {
        Value mesh = entity.get("mesh");
        for (String key : NEEDED_MESH_KEYS) {
            if (!mesh.get(key).isPresent()) {
                add(entity, mesh, "mesh has no " + key + ", so it is left out; give it positions, corners and faces");
                return false;
            }
        }
        return true;
    }

    void checkBox(Entity entity, Value box) throws MapException {
        Value half = box.get("halfExtents");
        Vector3d lengths = Scalars.vector(half);
        if (!half.isPresent()) {
            add(
                    entity,
                    box,
                    "!BoxCollision has no halfExtents, so it is left out; add them, as in halfExtents: 2 1 0.5");
        } else if (lengths.x * lengths.y * lengths.z == 0) {
            add(
                    entity,
                    half,
                    "halfExtents " + Messages.quote(half.text())
                            + " leaves the box no volume; give three numbers above 0");
        }
    }

    void unknownKind(Entity entity, Value kind, String known) throws MapException {
        String cause = !kind.isPresent()
                ? "parameters has no kind"
                : "the kind " + Messages.quote(kind.text()) + " is not known";
        add(entity, kind, cause + ", so the shape is left out; use " + known);
    }

    void add(Entity entity, Value where, String message) {
        add(where, "entity " + Messages.quote(entity.name()) + ": " + message);
    }

    void report(Notes notes) {
        listed.forEach(notes::warn);
        if (unlisted > 0) {
            notes.warn("warnings that are not listed: " + unlisted);
        }
    }

    private void checkKeys(List<Value> mappings, List<String> known) throws MapException {
        for (Value mapping : mappings) {
            checkKeys(mapping, known);
        }
    }

    private void checkKeys(Value mapping, List<String> known) throws MapException {
        for (String key : mapping.isMap() ? mapping.keys() : List.<String>of()) {
            if (known.stream().noneMatch(key::equalsIgnoreCase)) {
                Value field = mapping.get(key);
                Spelling.nearMiss(key, known)
                        .ifPresent(meant -> add(
                                field,
                                "the unknown key " + Messages.quote(key) + " is ignored; did you mean " + meant + "?"));
            }
        }
    }

    private void add(Value where, String message) {
        if (listed.size() < MAX_LISTED) {
            listed.add("line " + where.line() + ": " + message);
        } else {
            unlisted++;
        }
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
