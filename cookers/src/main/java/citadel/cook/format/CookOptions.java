package citadel.cook.format;

import citadel.map.UpAxis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Options for cooking a level. Each one that is set overrides what is stored in the file or inferred from it. {@link
 * #NONE} sets none.
 *
 * @param up the up axis, or null
 * @param unitsPerMeter the map units in a metre, or null
 * @param layers names of layers to treat as collision, beside those that the file marks
 * @param selection chooses a file's parts by name
 * @param heightmap the options for a heightmap
 * @param layered the options for a Porymap or JiggleMap map
 * @param solid selects the tiles and objects that block, each as {@code name}, {@code name=value} or a class
 * @param passable selects the tiles and objects that do not block, in the same way
 */
public record CookOptions(
        @Nullable UpAxis up,
        @Nullable Double unitsPerMeter,
        List<String> layers,
        Selection selection,
        HeightmapOptions heightmap,
        LayeredOptions layered,
        List<String> solid,
        List<String> passable) {

    /** No option is set. */
    public static final CookOptions NONE = new CookOptions(null, null, List.of());

    /** Copies the lists. */
    public CookOptions {
        layers = List.copyOf(layers);
        solid = List.copyOf(solid);
        passable = List.copyOf(passable);
    }

    /** Sets only the up axis, the unit and the collision layers. */
    public CookOptions(@Nullable UpAxis up, @Nullable Double unitsPerMeter, List<String> layers) {
        this(up, unitsPerMeter, layers, Selection.ALL, HeightmapOptions.NONE);
    }

    /** Sets everything but the layered grid's options and the selectors. */
    public CookOptions(
            @Nullable UpAxis up,
            @Nullable Double unitsPerMeter,
            List<String> layers,
            Selection selection,
            HeightmapOptions heightmap) {
        this(up, unitsPerMeter, layers, selection, heightmap, LayeredOptions.NONE, List.of(), List.of());
    }

    /** These options, with other {@code solid} and {@code passable} selectors. */
    public CookOptions withSelectors(List<String> solid, List<String> passable) {
        return new CookOptions(up, unitsPerMeter, layers, selection, heightmap, layered, solid, passable);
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
                layered.orElse(other.layered),
                either(solid, other.solid),
                either(passable, other.passable));
    }

    private static List<String> either(List<String> first, List<String> second) {
        return first.isEmpty() ? second : first;
    }
}
