package citadel.cook.gltf;

import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a file says about whether a node is collision. */
enum Mark {
    NONE,
    SOLID,
    NOT_SOLID;

    static final String PROPERTY = "citadel_collision";

    /** Godot's importer passes over trailing digits, dots, underscores and spaces, which editors add to copies. */
    private static final Pattern GODOT =
            Pattern.compile("[-_$](conv)?col(only)?[\\d._\\s]*+$", Pattern.CASE_INSENSITIVE);

    private static final Pattern UNREAL = Pattern.compile("U(CX|BX|CP|SP)_", Pattern.CASE_INSENSITIVE);

    static Mark ofName(String name) {
        return GODOT.matcher(name).find() || UNREAL.matcher(name).lookingAt() ? SOLID : NONE;
    }

    /** Older versions of Blender have no Boolean properties, and write 1 and 0. */
    static Mark ofExtras(Value item) throws MapException {
        Value extras = item.get("extras");
        if (!extras.has(PROPERTY)) {
            return NONE;
        }
        return switch (extras.get(PROPERTY).asText().strip().toLowerCase(Locale.ROOT)) {
            case "true", "1", "1.0" -> SOLID;
            case "false", "0", "0.0" -> NOT_SOLID;
            default -> throw item.problem(PROPERTY + " is neither true nor false; set it to one of them, or to 1 or 0");
        };
    }

    Mark orElse(Mark other) {
        return this == NONE ? other : this;
    }
}
