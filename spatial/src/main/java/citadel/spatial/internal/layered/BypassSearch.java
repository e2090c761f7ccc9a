package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Breadth-first searches from a walker over the cells that nobody holds. Each returns a new route, or null. */
final class BypassSearch {
    private static final int MAX_STATES = 2048;

    /** The cost of one state here, relative to one state of the route search. */
    private static final int WORK_PER_STATE = 4;

    private final GridWalker walker;
    private final CellClaims claims;
    private final GridNavigator navigator;
    private final Map<GridPosition, GridPosition> cameFrom = new HashMap<>();

    BypassSearch(GridWalker walker) {
        this.walker = walker;
        claims = walker.crowd.claims;
        navigator = walker.order.navigator();
    }

    /** Finds a way to the nearest free cell further along the route, and keeps the route from there on. */
    @Nullable
    List<GridPosition> backToRoute() {
        List<GridPosition> route = List.copyOf(walker.order.route);
        Set<GridPosition> ahead = new HashSet<>(route.subList(1, Math.min(route.size(), MAX_STATES)));
        GridPosition found = ahead.isEmpty() ? null : first(ahead::contains, true);
        if (found == null) {
            return null;
        }
        List<GridPosition> way = wayTo(found);
        way.addAll(route.subList(route.lastIndexOf(found) + 1, route.size()));
        return way;
    }

    /** Finds a way to the nearest cell off the other's route. It uses no jumps, so the walker can come back. */
    @Nullable
    List<GridPosition> outOfTheWayOf(GridWalker other) {
        Set<GridPosition> needed = new HashSet<>(other.order.route);
        GridPosition found = first(cell -> !needed.contains(cell), false);
        return found == null ? null : wayTo(found);
    }

    /** Finds a way to a cell beside the walkers at the goal, if one is nearer to it than the walker's own. */
    @Nullable
    List<GridPosition> nearerTo(GridPosition goal) {
        int distance = CellClaims.cellsApart(walker.cell(), goal);
        GridPosition found = distance <= 1
                ? null
                : first(
                        cell -> CellClaims.cellsApart(cell, goal) < distance && gatheredBeside(cell, goal) != null,
                        false);
        return found == null ? null : wayOnTo(found, goal);
    }

    /** Adds a last step into the gathering, so that the walker looks for a better cell again when it gets there. */
    private List<GridPosition> wayOnTo(GridPosition place, GridPosition goal) {
        List<GridPosition> way = wayTo(place);
        way.add(Objects.requireNonNull(gatheredBeside(place, goal)));
        return way;
    }

    private @Nullable GridPosition gatheredBeside(GridPosition cell, GridPosition goal) {
        for (Heading heading : Heading.ALL) {
            if (navigator.step(cell, heading) instanceof GridStep.Taken step) {
                GridWalker holder = claims.holder(walker, step.to());
                if (holder != null && (step.to().equals(goal) || walker.order.isSharedWith(holder.order))) {
                    return step.to();
                }
            }
        }
        return null;
    }

    private @Nullable GridPosition first(Predicate<GridPosition> wanted, boolean mayJump) {
        GridPosition start = walker.cell();
        cameFrom.clear();
        cameFrom.put(start, start);
        Queue<GridPosition> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty() && cameFrom.size() < MAX_STATES) {
            GridPosition from = queue.remove();
            walker.crowd.work -= WORK_PER_STATE;
            for (Heading heading : Heading.ALL) {
                if (navigator.step(from, heading) instanceof GridStep.Taken step
                        && (mayJump || !step.isJump())
                        && claims.blocker(walker, from, step.to()) == null
                        && cameFrom.putIfAbsent(step.to(), from) == null) {
                    if (wanted.test(step.to())) {
                        return step.to();
                    }
                    queue.add(step.to());
                }
            }
        }
        return null;
    }

    private List<GridPosition> wayTo(GridPosition end) {
        List<GridPosition> way = new ArrayList<>();
        for (GridPosition cell = end; !cell.equals(walker.at); cell = Objects.requireNonNull(cameFrom.get(cell))) {
            way.add(cell);
        }
        Collections.reverse(way);
        return way;
    }
}
