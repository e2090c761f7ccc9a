package citadel.spatial.crowd.grid;

import citadel.map.Heading;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.layered.Stance;
import citadel.spatial.layered.Step;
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

/** Breadth-first searches from a walker over the cells that nobody holds. Each gives a new route, or null. */
final class Bypass {
    private static final int MAX_STATES = 2048;

    /** What a state costs here, beside one of the search for a route. */
    private static final int WORK_PER_STATE = 4;

    private final GridWalker walker;
    private final Claims claims;
    private final LayeredNavigator navigator;
    private final Map<Stance, Stance> cameFrom = new HashMap<>();

    Bypass(GridWalker walker) {
        this.walker = walker;
        claims = walker.crowd.claims;
        navigator = walker.errand.navigator();
    }

    /** To the nearest free place further along its route, and on from there. */
    @Nullable
    List<Stance> backToRoute() {
        List<Stance> route = List.copyOf(walker.errand.route);
        Set<Stance> ahead = new HashSet<>(route.subList(1, Math.min(route.size(), MAX_STATES)));
        Stance found = ahead.isEmpty() ? null : first(ahead::contains, true);
        if (found == null) {
            return null;
        }
        List<Stance> way = wayTo(found);
        way.addAll(route.subList(route.lastIndexOf(found) + 1, route.size()));
        return way;
    }

    /** To the nearest place that the other's route does not need, by steps that can be taken back. */
    @Nullable
    List<Stance> outOfTheWayOf(GridWalker other) {
        Set<Stance> needed = new HashSet<>(other.errand.route);
        Stance found = first(stance -> !needed.contains(stance), false);
        return found == null ? null : wayTo(found);
    }

    /** To a place beside those who have gathered at the goal, if there is one nearer to it than the walker's own. */
    @Nullable
    List<Stance> nearerTo(Stance goal) {
        int distance = Claims.cellsApart(walker.stance(), goal);
        Stance found = distance <= 1
                ? null
                : first(stance -> Claims.cellsApart(stance, goal) < distance && joinsGathering(stance, goal), false);
        return found == null ? null : wayOnTo(found, goal);
    }

    /** With a last step at the gathering, so that it looks again for a better place when it gets there. */
    private List<Stance> wayOnTo(Stance place, Stance goal) {
        List<Stance> way = wayTo(place);
        way.add(Objects.requireNonNull(gatheredBeside(place, goal)));
        return way;
    }

    private boolean joinsGathering(Stance stance, Stance goal) {
        return gatheredBeside(stance, goal) != null;
    }

    private @Nullable Stance gatheredBeside(Stance stance, Stance goal) {
        for (Heading heading : Heading.ALL) {
            if (navigator.step(stance, heading) instanceof Step.Taken step) {
                GridWalker holder = claims.holder(walker, step.to());
                if (holder != null && (step.to().equals(goal) || walker.errand.isSharedWith(holder.errand))) {
                    return step.to();
                }
            }
        }
        return null;
    }

    private @Nullable Stance first(Predicate<Stance> wanted, boolean mayJump) {
        Stance start = walker.stance();
        cameFrom.clear();
        cameFrom.put(start, start);
        Queue<Stance> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty() && cameFrom.size() < MAX_STATES) {
            Stance from = queue.remove();
            walker.crowd.work -= WORK_PER_STATE;
            for (Heading heading : Heading.ALL) {
                if (navigator.step(from, heading) instanceof Step.Taken step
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

    private List<Stance> wayTo(Stance end) {
        List<Stance> way = new ArrayList<>();
        for (Stance stance = end; !stance.equals(walker.at); stance = Objects.requireNonNull(cameFrom.get(stance))) {
            way.add(stance);
        }
        Collections.reverse(way);
        return way;
    }
}
