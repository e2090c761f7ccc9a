package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.spatial.layered.GridPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records which walker holds which cell, and at what height. During a step, a walker holds both ends of it. */
final class CellClaims {
    private record Claim(GridWalker holder, int height) {}

    private final Layers layers;
    private final Map<Integer, List<Claim>> byCell = new HashMap<>();

    CellClaims(Layers layers) {
        this.layers = layers;
    }

    /** Whether two walkers on one cell block each other. */
    static boolean meet(int height, int otherHeight) {
        return height == otherHeight || height == Layers.JOIN || otherHeight == Layers.JOIN;
    }

    /** The ledge that a step jumps, at the height of its start. Null for a plain step. */
    static @Nullable GridPosition ledgeBetween(GridPosition from, GridPosition to) {
        return cellsApart(from, to) == 2
                ? new GridPosition((from.x() + to.x()) / 2, (from.y() + to.y()) / 2, from.height())
                : null;
    }

    static int cellsApart(GridPosition one, GridPosition other) {
        return Math.abs(one.x() - other.x()) + Math.abs(one.y() - other.y());
    }

    void add(GridWalker holder, GridPosition position) {
        byCell.computeIfAbsent(cell(position), cell -> new ArrayList<>(1)).add(new Claim(holder, position.height()));
    }

    void remove(GridWalker holder, @Nullable GridPosition position) {
        List<Claim> claims = position == null ? null : byCell.get(cell(position));
        if (position != null
                && claims != null
                && claims.remove(new Claim(holder, position.height()))
                && claims.isEmpty()) {
            byCell.remove(cell(position));
        }
    }

    /** Returns another walker that holds the position, or null. */
    @Nullable
    GridWalker holder(GridWalker walker, GridPosition position) {
        for (Claim claim : byCell.getOrDefault(cell(position), List.of())) {
            if (claim.holder != walker && meet(claim.height, position.height())) {
                return claim.holder;
            }
        }
        return null;
    }

    /** Returns another walker that blocks the step, or null. */
    @Nullable
    GridWalker blocker(GridWalker walker, GridPosition from, GridPosition to) {
        GridPosition ledge = ledgeBetween(from, to);
        GridWalker onLedge = ledge == null ? null : holder(walker, ledge);
        return onLedge != null ? onLedge : holder(walker, to);
    }

    private int cell(GridPosition position) {
        return layers.cell(position.x(), position.y());
    }
}
