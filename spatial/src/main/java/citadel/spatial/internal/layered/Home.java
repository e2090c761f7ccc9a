package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.map.Marker;
import citadel.spatial.layered.GridPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The states that random points are drawn from: all that the spawn markers lead to, or else the largest connected area.
 * Thread-safe.
 */
final class Home {
    private final Rules rules;
    private final List<Marker> markers;
    private int @Nullable [] states;

    /** The rules must not include a room's obstacles. */
    Home(Rules rules, List<Marker> markers) {
        this.rules = rules;
        this.markers = markers;
    }

    /** The states are computed at the first call. There are none if no cell is open. */
    synchronized int[] states() {
        if (states == null) {
            Spread spread = new Spread(rules);
            for (Marker marker : markers) {
                GridPosition stance = marker.isSpawn() ? Places.stanceAt(rules, marker.position()) : null;
                if (stance != null && rules.isFree(stance.x(), stance.y(), stance.height())) {
                    spread.from(States.of(stance), state -> true);
                }
            }
            int seed = spread.states.size() == 0 ? seedOfLargest() : -1;
            if (seed >= 0) {
                spread.from(seed, state -> true);
            }
            states = spread.states.toArray();
        }
        return states;
    }

    private int seedOfLargest() {
        Layers layers = rules.layers;
        Spread spread = new Spread(rules);
        int seed = -1;
        int most = 0;
        for (int y = 0; y < layers.rows(); y++) {
            for (int x = 0; x < layers.columns(); x++) {
                int height = layers.height(layers.cell(x, y));
                // Bridges are no seeds. A walker put on one with no level could leave it on any level, and so join
                // separate areas.
                if (height != Layers.BRIDGE && rules.isFree(x, y, height)) {
                    int count = spread.from(States.of(x, y, height), state -> true);
                    seed = count > most ? States.of(x, y, height) : seed;
                    most = Math.max(most, count);
                }
            }
        }
        return seed;
    }
}
