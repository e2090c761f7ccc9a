package citadel.cook;

import citadel.cook.heightmap.HeightmapOptions;
import citadel.cook.layered.LayeredOptions;
import citadel.cook.mesh.Selection;
import citadel.map.UpAxis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a level. Each value wins, on its own, over what is inferred or stored.
 *
 * @param layers names of Tiled layers to treat as collision, beside those that the file marks
 * @param selection chooses glTF or Floptle nodes, or OBJ objects and groups
 */
public record CookOptions(
        @Nullable UpAxis up,
        @Nullable Double unitsPerMeter,
        List<String> layers,
        Selection selection,
        HeightmapOptions heightmap,
        LayeredOptions layered) {
    public static final CookOptions NONE = new CookOptions(null, null, List.of());

    public CookOptions {
        layers = List.copyOf(layers);
    }

    public CookOptions(@Nullable UpAxis up, @Nullable Double unitsPerMeter, List<String> layers) {
        this(up, unitsPerMeter, layers, Selection.ALL, HeightmapOptions.NONE);
    }

    public CookOptions(
            @Nullable UpAxis up,
            @Nullable Double unitsPerMeter,
            List<String> layers,
            Selection selection,
            HeightmapOptions heightmap) {
        this(up, unitsPerMeter, layers, selection, heightmap, LayeredOptions.NONE);
    }

    /** These options, with those of {@code other} where they are unset. */
    public CookOptions orElse(CookOptions other) {
        return new CookOptions(
                up != null ? up : other.up,
                unitsPerMeter != null ? unitsPerMeter : other.unitsPerMeter,
                either(layers, other.layers),
                new Selection(
                        either(selection.include(), other.selection.include()),
                        either(selection.exclude(), other.selection.exclude())),
                heightmap.orElse(other.heightmap),
                layered.orElse(other.layered));
    }

    private static List<String> either(List<String> first, List<String> second) {
        return first.isEmpty() ? second : first;
    }
}
