package citadel.cook.ldtk;

import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;

/** Reads identifiers and tags, within their limits. */
final class LdtkNames {
    private static final int MAX_CHARS = 1000;
    static final int MAX_TAGS = 100;

    private LdtkNames() {}

    static String read(Value identifier) throws MapException {
        String name = identifier.text();
        if (name.length() > MAX_CHARS) {
            throw identifier.error("is longer than the limit of " + MAX_CHARS + " characters; shorten it");
        }
        return name;
    }

    static List<String> readTags(Value list) throws MapException {
        if (list.size() > MAX_TAGS) {
            throw list.error("has more than the limit of " + MAX_TAGS + " tags; use fewer");
        }
        List<String> tags = new ArrayList<>();
        for (Value tag : list.items()) {
            tags.add(read(tag));
        }
        return tags;
    }
}
