package citadel.cook.tiled.read;

import citadel.cook.io.Messages;
import citadel.cook.tiled.model.Properties;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Collects custom properties, giving each value its type and each nested one a name of its own. */
final class PropertyTable {
    private static final int MAX_NAME_CHARS = 1000;
    private static final List<String> OUR_NAMES =
            List.of("citadel_collision", "citadel_height", "citadel_surface", "citadel_units_per_pixel");

    private final Map<String, Object> values = new HashMap<>();

    /** The name of a member or an item. The parent is empty at the top. */
    static String name(String parent, String member) throws MapException {
        String name = parent.isEmpty() ? member : parent + "." + member;
        if (name.length() > MAX_NAME_CHARS) {
            throw new MapException("the name of property " + Messages.quote(name) + " is longer than the limit of "
                    + MAX_NAME_CHARS + " characters; shorten it");
        }
        refuseNearMiss(name);
        return name;
    }

    /** A mistyped {@code citadel_collision} would silently lose a wall. Other names that start as ours do are the user's. */
    private static void refuseNearMiss(String name) throws MapException {
        String folded = name.strip().toLowerCase(Locale.ROOT);
        if (!folded.startsWith("cit") || OUR_NAMES.contains(folded)) {
            return;
        }
        for (String ours : OUR_NAMES) {
            if (lettersNotShared(folded, ours) <= 1) {
                throw new MapException("property " + Messages.quote(name) + " looks like a mistyped " + ours
                        + "; correct it, or give it another name");
            }
        }
    }

    /** A letter dropped or added counts 1, and two exchanged 0. A changed one counts 2, as it may make another word. */
    private static int lettersNotShared(String a, String b) {
        StringBuilder rest = new StringBuilder(b);
        int unmatched = 0;
        for (int i = 0; i < a.length(); i++) {
            int at = rest.indexOf(a.substring(i, i + 1));
            if (at < 0) {
                unmatched++;
            } else {
                rest.deleteCharAt(at);
            }
        }
        return unmatched + rest.length();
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
