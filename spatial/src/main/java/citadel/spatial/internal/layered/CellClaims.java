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

    void add(GridWalker holder, GridPosition gridPosition) {
        byCell.computeIfAbsent(cell(gridPosition), cell -> new ArrayList<>(1))
                .add(new Claim(holder, gridPosition.height()));
    }

    void remove(GridWalker holder, @Nullable GridPosition gridPosition) {
        List<Claim> claims = gridPosition == null ? null : byCell.get(cell(gridPosition));
        if (gridPosition != null
                && claims != null
                && claims.remove(new Claim(holder, gridPosition.height()))
                && claims.isEmpty()) {
            byCell.remove(cell(gridPosition));
        }
    }

    /** Returns another walker that holds the position, or null. */
    @Nullable
    GridWalker holder(GridWalker walker, GridPosition gridPosition) {
        for (Claim claim : byCell.getOrDefault(cell(gridPosition), List.of())) {
            if (claim.holder != walker && meet(claim.height, gridPosition.height())) {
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

    private int cell(GridPosition gridPosition) {
        return layers.cell(gridPosition.x(), gridPosition.y());
    }
}
