package citadel.cook.tiled.model;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Custom properties, each as the text that Tiled shows for it. */
public record Properties(Map<String, String> values) {
    public static final Properties NONE = new Properties(Map.of());

    /** Finds a property whatever the letter case of its name, and the spaces round it. */
    public @Nullable String get(String name) {
        String exact = values.get(name);
        if (exact != null) {
            return exact;
        }
        return values.keySet().stream()
                .filter(key -> key.strip().equalsIgnoreCase(name))
                .sorted()
                .findFirst()
                .map(values::get)
                .orElse(null);
    }

    /** These, and whichever of {@code inherited} they do not replace. */
    public Properties over(Properties inherited) {
        if (values.isEmpty() || inherited.values.isEmpty()) {
            return values.isEmpty() ? inherited : this;
        }
        Map<String, String> merged = new HashMap<>(inherited.values);
        merged.putAll(values);
        return new Properties(merged);
    }
}
