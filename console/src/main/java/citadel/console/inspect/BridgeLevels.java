package citadel.console.inspect;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import java.util.ArrayDeque;
import java.util.Deque;

/** The levels at which a walker or a surfer can come on to each bridge cell. The highest counts as the top. */
public final class BridgeLevels {
    private final LayeredNavigator surfer;
    private final Layers layers;

    /** For each cell, a bit for each level. */
    private final char[] levels;

    public BridgeLevels(LayeredNavigator navigator) {
        surfer = navigator.surfing(true);
        layers = navigator.layers();
        levels = new char[layers.cellCount()];
        Deque<GridPosition> pending = new ArrayDeque<>();
        for (int cell = 0; cell < layers.cellCount(); cell++) {
            if (!layers.isBlocked(cell) && layers.height(cell) != Layers.BRIDGE) {
                pending.add(new GridPosition(cell % layers.columns(), cell / layers.columns(), layers.height(cell)));
            }
            while (!pending.isEmpty()) {
                stepOnToBridges(pending.remove(), pending);
            }
        }
    }

    private void stepOnToBridges(GridPosition from, Deque<GridPosition> pending) {
        for (Heading heading : Heading.ALL) {
            if (surfer.step(from, heading) instanceof GridStep.Taken taken) {
                GridPosition to = taken.to();
                int cell = layers.cell(to.x(), to.y());
                if (layers.height(cell) == Layers.BRIDGE && !hasLevel(cell, to.height())) {
                    levels[cell] = (char) (levels[cell] | 1 << to.height());
                    pending.add(to);
                }
            }
        }
    }

    public boolean hasLevel(int cell, int level) {
        return (levels[cell] >> level & 1) != 0;
    }

    /** Whether a point of a route is on a bridge cell, below the highest level there. */
    public boolean isUnder(Vec3 point) {
        int level = (int) point.y();
        int cell = layers.cell(GridPosition.cellOf(point.x()), GridPosition.cellOf(point.z()));
        return level != Layers.JOIN && levels[cell] >> (level + 1) != 0;
    }
}
