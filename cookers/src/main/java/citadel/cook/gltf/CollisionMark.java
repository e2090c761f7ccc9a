package citadel.cook.gltf;

import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a file says about whether a node is collision. */
enum CollisionMark {
    NONE(CollisionMark.UNMARKED),
    SOLID(""),
    NOT_SOLID(CollisionMark.UNMARKED),
    REMOVED("with -noimp or -occonly in or above them"),
    NAVMESH("with -navmesh in the name"),
    MOVING("in a body that moves"),
    TRIGGER("in a trigger");

    private static final String PROPERTY = "citadel_collision";
    private static final String UNMARKED = "that the file does not mark as collision";
    private static final Pattern UNREAL = Pattern.compile("U(CX|BX|CP|SP)_", Pattern.CASE_INSENSITIVE);
    private static final Pattern COLLISION_HINT = godotHint("[-_]", "(conv)?col(only)?");
    private static final Pattern REMOVAL_HINT = godotHint("[-_]", "noimp|occonly");
    private static final Pattern NAVMESH_HINT = godotHint("[-_]", "navmesh");
    private static final Pattern RIGID_HINT = godotHint("[-_]", "rigid");

    /** Godot also accepts an underscore, but {@code parked_vehicle} in a file from another tool is usually scenery. */
    private static final Pattern VEHICLE_HINT = godotHint("-", "vehicle");

    private final String reason;

    CollisionMark(String reason) {
        this.reason = reason;
    }

    /** Why a part with this mark is left out. It follows a count. */
    String reason() {
        return reason;
    }

    static CollisionMark ofNodeName(String name) {
        if (REMOVAL_HINT.matcher(name).find()) {
            return REMOVED;
        }
        if (NAVMESH_HINT.matcher(name).find()) {
            return NAVMESH;
        }
        return RIGID_HINT.matcher(name).find() || VEHICLE_HINT.matcher(name).find() ? MOVING : ofMeshName(name);
    }

    static CollisionMark ofMeshName(String name) {
        return COLLISION_HINT.matcher(name).find() || UNREAL.matcher(name).lookingAt() ? SOLID : NONE;
    }

    static boolean isProperty(String key) {
        return key.strip().equalsIgnoreCase(PROPERTY);
    }

    /** Older versions of Blender have no Boolean properties, and write 1 and 0. */
    static CollisionMark ofExtras(Value item) throws MapException {
        Value extras = item.get("extras");
        Optional<String> key = extras.isMap()
                ? extras.keys().stream()
                        .filter(name -> isProperty(name) && extras.has(name))
                        .findFirst()
                : Optional.empty();
        if (key.isEmpty()) {
            return NONE;
        }
        return switch (extras.get(key.get()).asText().strip().toLowerCase(Locale.ROOT)) {
            case "true", "1", "1.0" -> SOLID;
            case "false", "0", "0.0" -> NOT_SOLID;
            default -> throw item.problem(PROPERTY + " is neither true nor false; set it to one of them, or to 1 or 0");
        };
    }

    /** The shapes of Khronos's extension are not read, but its bodies and triggers must not become walls. */
    static CollisionMark ofPhysics(Value node, Physics physics) throws MapException {
        Value khronos = GltfFile.extension(node, Extensions.KHRONOS_PHYSICS);
        if (physics.body() == Physics.Body.MOVING || khronos.has("motion")) {
            return MOVING;
        }
        boolean isTrigger =
                physics.body() == Physics.Body.TRIGGER || physics.trigger() != null || khronos.has("trigger");
        return isTrigger && !khronos.has("collider") ? TRIGGER : NONE;
    }

    /** Whether it applies to all that is below a node, whatever their names say. */
    boolean coversDescendants() {
        return this == REMOVED || this == MOVING;
    }

    CollisionMark orElse(CollisionMark other) {
        return this == NONE ? other : this;
    }

    /**
     * Godot finds a hint after a dollar sign anywhere in a name, or at its end. There it skips digits, dots,
     * underscores and spaces, which editors add to copies.
     */
    private static Pattern godotHint(String separator, String words) {
        return Pattern.compile(
                "\\$(" + words + ")|" + separator + "(" + words + ")[\\d._\\s]*+$", Pattern.CASE_INSENSITIVE);
    }
}
