package citadel.cook.format;

import org.jspecify.annotations.Nullable;

/**
 * The options for a Porymap or JiggleMap map. Null means unset.
 *
 * @param primaryTileset a path from the map's folder, or {@link #NO_TILESET}
 * @param secondaryTileset likewise
 */
public record LayeredOptions(
        @Nullable GameFamily family,
        @Nullable String primaryTileset,
        @Nullable String secondaryTileset) {

    /** No option is set. */
    public static final LayeredOptions NONE = new LayeredOptions(null, null, null);

    /** In place of a path: the tileset's blocks have no behaviours. */
    public static final String NO_TILESET = "none";

    /** Whether no option is set. */
    public boolean isEmpty() {
        return equals(NONE);
    }

    /** These options, with those of {@code other} where they are unset. */
    public LayeredOptions orElse(LayeredOptions other) {
        return new LayeredOptions(
                family != null ? family : other.family,
                primaryTileset != null ? primaryTileset : other.primaryTileset,
                secondaryTileset != null ? secondaryTileset : other.secondaryTileset);
    }
}
