package citadel.cook.layered;

import citadel.cook.format.LayeredOptions;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which of a map's two tilesets one is. */
enum TilesetRole {
    PRIMARY,
    SECONDARY;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Nullable
    String override(LayeredOptions options) {
        return this == PRIMARY ? options.primaryTileset() : options.secondaryTileset();
    }

    MapException missing(String tileset, String where) {
        return new MapException("the " + label() + " tileset " + Messages.quote(tileset) + " is not " + where
                + ", and it says which blocks are ledges, water and one-sided walls; give its path with --" + label()
                + "-tileset, or give \"none\" to cook without them");
    }
}
