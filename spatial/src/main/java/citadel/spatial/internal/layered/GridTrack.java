package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.rate.TokenBucket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a point that moves freely over a layered grid, by the steps that would take a walker the same way. */
final class GridTrack {
    /**
     * One possible position on a cell.
     *
     * @param landing for a walker who is over a ledge, the only place that it can go
     */
    record Spot(GridPosition at, @Nullable GridPosition landing) {}

    /**
     * The result of a search for a cell.
     *
     * @param spots the possible positions there; empty if there is no way
     * @param metObstacle whether one of the room's obstacles closed a way
     */
    record Way(List<Spot> spots, boolean metObstacle) {}

    /**
     * The possible positions, which are all on one cell. Off the grid there are none. There are several after a move
     * that could have gone over a bridge or under it, until a later move shows which.
     */
    private List<Spot> spots = List.of();

    private Vec3 position = Vec3.ZERO;

    /** Its y is the walker's height. */
    Vec3 position() {
        return position;
    }

    /** A point that is put on a cell with collision, as in a doorway, has no level and may step out. */
    void place(LayeredNavigator navigator, Vec3 point) {
        GridPosition cell = navigator.positionAt(point);
        int x = GridPosition.cellOf(point.x());
        int y = GridPosition.cellOf(point.z());
        if (cell == null && navigator.layers().contains(x, y)) {
            cell = new GridPosition(x, y, Layers.JOIN);
        }
        spots = cell == null ? List.of() : List.of(new Spot(cell, null));
        position = new Vec3(point.x(), cell == null ? Layers.JOIN : cell.height(), point.z());
    }

    /** Searches breadth first for ways to the point's cell that never turn back, until the budget runs out. */
    Way wayTo(LayeredNavigator navigator, Vec3 point, TokenBucket budget) {
        if (!navigator.layers().contains(GridPosition.cellOf(point.x()), GridPosition.cellOf(point.z()))) {
            return new Way(List.of(), false);
        }
        boolean metObstacle = false;
        List<Spot> front = spots;
        long distance = cellsBetween(GridPosition.cellOf(position.x()), GridPosition.cellOf(position.z()), point);
        for (long left = distance; left > 0; left--) {
            if (front.isEmpty() || !budget.take(front.size())) {
                return new Way(List.of(), metObstacle);
            }
            Set<Spot> next = new LinkedHashSet<>();
            for (Spot spot : front) {
                for (Heading heading : Heading.ALL) {
                    int x = spot.at.x() + heading.dx();
                    int y = spot.at.y() + heading.dy();
                    GridStep step = cellsBetween(x, y, point) < left ? step(navigator, spot, heading) : null;
                    metObstacle |= step == GridStep.Refusal.OBSTACLE;
                    if (step instanceof GridStep.Taken taken) {
                        next.add(
                                taken.isJump()
                                        ? new Spot(new GridPosition(x, y, spot.at.height()), taken.to())
                                        : new Spot(taken.to(), null));
                    }
                }
            }
            front = List.copyOf(next);
        }
        return new Way(front, metObstacle);
    }

    /** Moves to the point by a way that was found. Its y only chooses among the levels that the way can end on. */
    void take(Way way, Vec3 point) {
        spots = way.spots;
        int height = spots.get(0).at.height();
        for (Spot spot : spots) {
            height = spot.at.height() == point.y() && point.y() != Layers.JOIN ? spot.at.height() : height;
        }
        position = new Vec3(point.x(), height, point.z());
    }

    private static @Nullable GridStep step(LayeredNavigator navigator, Spot spot, Heading heading) {
        GridPosition landing = spot.landing;
        if (landing == null) {
            return navigator.step(spot.at, heading);
        }
        boolean onward = landing.x() == spot.at.x() + heading.dx() && landing.y() == spot.at.y() + heading.dy();
        return onward ? new GridStep.Taken(landing, false) : null;
    }

    private static long cellsBetween(int x, int y, Vec3 point) {
        return Math.abs((long) GridPosition.cellOf(point.x()) - x)
                + Math.abs((long) GridPosition.cellOf(point.z()) - y);
    }
}
