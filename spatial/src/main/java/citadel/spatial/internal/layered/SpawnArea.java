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
final class SpawnArea {
    private final StepRules rules;
    private final List<Marker> markers;
    private int @Nullable [] states;

    /** The rules must not include a room's obstacles. */
    SpawnArea(StepRules rules, List<Marker> markers) {
        this.rules = rules;
        this.markers = markers;
    }

    /** The states are computed at the first call. There are none if no cell is open. */
    synchronized int[] states() {
        if (states == null) {
            GridFlood flood = new GridFlood(rules);
            for (Marker marker : markers) {
                GridPosition position = marker.isSpawn() ? GridPoints.positionAt(rules, marker.position()) : null;
                if (position != null && rules.isFree(position.x(), position.y(), position.height())) {
                    flood.from(GridStates.of(position), state -> true);
                }
            }
            int seed = flood.states.size() == 0 ? seedOfLargest() : -1;
            if (seed >= 0) {
                flood.from(seed, state -> true);
            }
            states = flood.states.toArray();
        }
        return states;
    }

    private int seedOfLargest() {
        Layers layers = rules.layers;
        GridFlood flood = new GridFlood(rules);
        int seed = -1;
        int most = 0;
        for (int y = 0; y < layers.rows(); y++) {
            for (int x = 0; x < layers.columns(); x++) {
                int height = layers.height(layers.cell(x, y));
                // Bridges are no seeds. A walker put on one with no level could leave it on any level, and so join
                // separate areas.
                if (height != Layers.BRIDGE && rules.isFree(x, y, height)) {
                    int count = flood.from(GridStates.of(x, y, height), state -> true);
                    seed = count > most ? GridStates.of(x, y, height) : seed;
                    most = Math.max(most, count);
                }
            }
        }
        return seed;
    }
}
