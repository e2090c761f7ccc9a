package citadel.cook;

import citadel.map.UpAxis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a level. Each value wins, on its own, over what is inferred or stored.
 *
 * @param layers names of Tiled layers to treat as collision, beside those that the file marks
 */
public record CookOptions(@Nullable UpAxis up, @Nullable Double unitsPerMeter, List<String> layers) {
    public static final CookOptions NONE = new CookOptions(null, null, List.of());

    public CookOptions {
        layers = List.copyOf(layers);
    }
}
