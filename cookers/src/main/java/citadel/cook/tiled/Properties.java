package citadel.cook.tiled;

import static citadel.cook.select.Selectors.fold;

import citadel.cook.geometry.WallStyle;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Custom properties. The members of a class and the items of a list stand under names such as {@code loot.gold} and
 * {@code stops.1}.
 */
final class Properties implements WallStyle.Source {
    private static final int MAX_NAME_CHARS = 1000;
    static final Properties NONE = new Properties(Map.of());

    /** One value, with its name as the file spells it. */
    record Property(String name, String text) {}

    private final Map<String, Map<String, Object>> stated;
    private final Map<String, Property> byFoldedName = new LinkedHashMap<>(2);

    /**
     * @param stated for each property that the file names, the values in it by their full names. A value is a
     *     {@link String}, a finite {@link Double} or a {@link Boolean}.
     */
    private Properties(Map<String, Map<String, Object>> stated) {
        this.stated = stated;
        for (Map<String, Object> values : stated.values()) {
            values.forEach((name, value) -> byFoldedName.putIfAbsent(fold(name), new Property(name, text(value))));
        }
    }

    /** The text of a property. The name must be in lower case. */
    @Override
    public @Nullable String get(String name) {
        Property property = find(name);
        return property == null ? null : property.text();
    }

    /** The name must be in lower case. */
    @Nullable
    Property find(String name) {
        return byFoldedName.get(name);
    }

    Collection<Property> all() {
        return byFoldedName.values();
    }

    /** Every value with its type. */
    Map<String, Object> values() {
        Map<String, Object> all = new LinkedHashMap<>();
        stated.values().forEach(values -> values.forEach(all::putIfAbsent));
        return all;
    }

    /** These, and whichever of {@code inherited} they do not replace. As in Tiled, a list or a class is replaced whole. */
    Properties over(Properties inherited) {
        if (stated.isEmpty() || inherited.stated.isEmpty()) {
            return stated.isEmpty() ? inherited : this;
        }
        Map<String, Map<String, Object>> merged = new LinkedHashMap<>(stated);
        inherited.stated.forEach(merged::putIfAbsent);
        return new Properties(merged);
    }

    private static String text(Object value) {
        return value instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : value.toString();
    }

    /** The properties of a map, a layer, a tileset, a tile or an object. */
    static Properties read(Value owner) throws MapException {
        return of(owner.get("properties"));
    }

    /** A list of typed entries or, in the JSON of Tiled 1.1 and earlier, names with bare values. */
    static Properties of(Value all) throws MapException {
        Map<String, Map<String, Object>> stated = new LinkedHashMap<>();
        if (all.isMap()) {
            for (String name : all.keys()) {
                addValue(name("", name), "", all.get(name), start(name, stated));
            }
        } else {
            for (Value entry : all.items()) {
                String name = name("", entry.get("name").text(""));
                addTyped(name, entry, start(name, stated));
            }
        }
        return stated.isEmpty() ? Properties.NONE : new Properties(stated);
    }

    private static Map<String, Object> start(String name, Map<String, Map<String, Object>> stated) {
        Map<String, Object> values = new LinkedHashMap<>(2);
        stated.put(name, values);
        return values;
    }

    private static void addTyped(String name, Value entry, Map<String, Object> values) throws MapException {
        for (Value member : entry.get("properties").items()) {
            addTyped(name(name, member.get("name").text("")), member, values);
        }
        addValue(name, entry.get("type").asText(), entry.get("value"), values);
    }

    /** In JSON the members of a class are bare values, while the items of a list state their types. */
    private static void addValue(String name, String type, Value value, Map<String, Object> values)
            throws MapException {
        if (value.isMap()) {
            for (String member : value.keys()) {
                addValue(name(name, member), "", value.get(member), values);
            }
        } else if (value.isList()) {
            for (int i = 0; i < value.size(); i++) {
                String itemName = name(name, String.valueOf(i + 1));
                if (value.get(i).has("value") || value.get(i).has("properties")) {
                    addTyped(itemName, value.get(i), values);
                } else {
                    addValue(itemName, "", value.get(i), values);
                }
            }
        } else if (value.isPresent()) {
            Object content = value.content();
            values.put(
                    name,
                    typed(
                            content instanceof Number ? "float" : content instanceof Boolean ? "bool" : type,
                            value.asText()));
        }
    }

    /** The name of a member or an item. The parent is empty at the top. */
    private static String name(String parent, String member) throws MapException {
        String name = parent.isEmpty() ? member : parent + "." + member;
        if (name.length() > MAX_NAME_CHARS) {
            throw new MapException("the name of property " + Messages.quote(name) + " is longer than the limit of "
                    + MAX_NAME_CHARS + " characters; shorten it");
        }
        WallStyle.refuseNearMiss(name);
        return name;
    }

    /** A value that is not of its stated type stays text. */
    private static Object typed(String type, String text) {
        return switch (type) {
            case "int", "float", "object" -> number(text);
            case "bool" -> text.equals("true") || text.equals("false") ? Boolean.valueOf(text) : text;
            default -> text;
        };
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
