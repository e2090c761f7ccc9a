package citadel.cook.tiled.model;

import citadel.cook.geometry.WallStyle;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Custom properties. The members of a class and the items of a list stand under names such as {@code loot.gold} and
 * {@code stops.1}.
 *
 * @param values each a {@link String}, a finite {@link Double} or a {@link Boolean}
 */
public record Properties(Map<String, Object> values) implements WallStyle.Source {
    public static final Properties NONE = new Properties(Map.of());

    /** The text of a property, whatever the letter case of its name, and the spaces round it. */
    @Override
    public @Nullable String get(String name) {
        Object value = values.get(name);
        if (value == null && !values.isEmpty()) {
            value = values.keySet().stream()
                    .filter(key -> key.strip().equalsIgnoreCase(name))
                    .sorted()
                    .findFirst()
                    .map(values::get)
                    .orElse(null);
        }
        if (value instanceof Double number) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        return value == null ? null : value.toString();
    }

    /** These, and whichever of {@code inherited} they do not replace. */
    public Properties over(Properties inherited) {
        if (values.isEmpty() || inherited.values.isEmpty()) {
            return values.isEmpty() ? inherited : this;
        }
        Map<String, Object> merged = new HashMap<>(inherited.values);
        merged.putAll(values);
        return new Properties(merged);
    }
}
