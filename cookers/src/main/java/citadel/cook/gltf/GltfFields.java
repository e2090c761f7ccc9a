package citadel.cook.gltf;

import citadel.cook.io.Value;
import citadel.map.MapException;

/** Reads the kinds of field that all of a glTF file's objects have. */
final class GltfFields {
    static final String REMEDY = "export the level again";

    private GltfFields() {}

    /** An object in one of the owner's lists. Messages call it by its path and name, as in {@code nodes[3] "Wall"}. */
    static Value at(Value owner, String list, int index) throws MapException {
        Value element = owner.get(list).get(index);
        if (!element.isMap()) {
            throw element.invalid("is referred to but does not exist");
        }
        return element.named(name(element));
    }

    /** Empty if it has none. */
    static String name(Value owner) throws MapException {
        return owner.get("name").asText();
    }

    /** An index, a count or an offset. */
    static int integer(Value owner, String key) throws MapException {
        return owner.get(key).integer(0, Integer.MAX_VALUE);
    }

    static int integer(Value owner, String key, int fallback) throws MapException {
        return owner.get(key).integer(0, Integer.MAX_VALUE, fallback);
    }

    static int[] indices(Value owner, String key) throws MapException {
        return owner.get(key).integers(0, Integer.MAX_VALUE);
    }

    /** Absent if the owner does not use the extension. */
    static Value extension(Value owner, String name) throws MapException {
        return owner.get("extensions").get(name);
    }

    static MapException damaged(Value place, String cause) {
        return place.problem(cause + "; " + REMEDY);
    }
}
