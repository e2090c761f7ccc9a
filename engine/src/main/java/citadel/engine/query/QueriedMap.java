package citadel.engine.query;

import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.collision.Collision;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.Navigator;
import org.jspecify.annotations.Nullable;

/**
 * What a query is put to.
 *
 * @param overlay the room's changes, or null for a map that was asked for by name
 */
public record QueriedMap(Level level, @Nullable Overlay overlay) {
    Collision collision() {
        return overlay == null ? level.collision() : overlay.collision();
    }

    @Nullable
    Navigator navigator(String agent) {
        return overlay == null ? level.navigator(agent) : overlay.navigator(agent);
    }

    @Nullable
    LayeredNavigator layered() {
        return overlay == null ? level.layered() : overlay.layered();
    }
}
