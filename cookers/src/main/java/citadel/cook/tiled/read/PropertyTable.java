package citadel.cook.tiled.read;

import citadel.cook.geometry.WallStyle;
import citadel.cook.io.Messages;
import citadel.cook.tiled.model.Properties;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.Map;

/** Collects custom properties, giving each value its type and each nested one a name of its own. */
final class PropertyTable {
    private static final int MAX_NAME_CHARS = 1000;

    private final Map<String, Object> values = new HashMap<>();

    /** The name of a member or an item. The parent is empty at the top. */
    static String name(String parent, String member) throws MapException {
        String name = parent.isEmpty() ? member : parent + "." + member;
        if (name.length() > MAX_NAME_CHARS) {
            throw new MapException("the name of property " + Messages.quote(name) + " is longer than the limit of "
                    + MAX_NAME_CHARS + " characters; shorten it");
        }
        WallStyle.refuseNearMiss(name);
        return name;
    }

    /** A value that is not of its stated type stays text. */
    void put(String name, String type, String text) {
        Object value = switch (type) {
            case "int", "float", "object" -> number(text);
            case "bool" -> text.equals("true") || text.equals("false") ? Boolean.valueOf(text) : text;
            default -> text;
        };
        values.put(name, value);
    }

    Properties build() {
        return values.isEmpty() ? Properties.NONE : new Properties(values);
    }

    private static Object number(String text) {
        try {
            Double number = Double.valueOf(text);
            return Double.isFinite(number) ? number : text;
        } catch (NumberFormatException e) {
            return text;
        }
    }
}
