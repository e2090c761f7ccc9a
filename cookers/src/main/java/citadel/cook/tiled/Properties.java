package citadel.cook.tiled;

import static citadel.cook.select.Selectors.fold;

import citadel.cook.geometry.WallStyle;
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
    static final Properties NONE = new Properties(Map.of());

    /** One value, with its name as the file spells it. */
    record Property(String name, String text) {}

    private final Map<String, Map<String, Object>> stated;
    private final Map<String, Property> byFoldedName = new LinkedHashMap<>(2);

    /**
     * @param stated for each property that the file names, the values in it by their full names. A value is a
     *     {@link String}, a finite {@link Double} or a {@link Boolean}.
     */
    Properties(Map<String, Map<String, Object>> stated) {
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
}
