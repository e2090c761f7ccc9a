package citadel.console.inspect;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says why a layered grid has no path. It runs Dijkstra's search and allows refused steps at a high cost. The refused
 * steps on the cheapest route are the answer.
 */
public final class GridBlockerSearch {
    private static final int MAX_POSITIONS = 250_000;
    private static final int MAX_LISTED = 20;

    // Any number of dry steps costs less than one step on water, and any number of those less than one refused step.
    private static final long WET = 1L << 19;
    private static final long REFUSED = 1L << 38;

    /** The last step of a route. Only the start has no heading and no step before it. */
    private record RouteStep(
            GridPosition end,
            long price,
            @Nullable RouteStep before,
            @Nullable Heading heading,
            GridBlocker.@Nullable Kind kind) {}

    private final LayeredNavigator walker;
    private final LayeredNavigator surfer;
    private final Layers layers;
    private final PriorityQueue<RouteStep> pending = new PriorityQueue<>(Comparator.comparingLong(RouteStep::price));
    private final Set<GridPosition> settled = new HashSet<>();

    private GridBlockerSearch(LayeredNavigator walker) {
        this.walker = walker;
        surfer = walker.surfing(true);
        layers = walker.layers();
    }

    /** In the order in which a walker meets them. Empty if the search reaches its limit first. */
    public static List<GridBlocker> of(LayeredNavigator walker, Vec3 start, Vec3 goal, PathResult.Failure failure) {
        return switch (failure) {
            case NO_NAVMESH -> List.of();
            case START_OFF_MESH -> List.of(GridBlocker.ofEnd(walker.layers(), "start", start));
            case GOAL_OFF_MESH -> List.of(GridBlocker.ofEnd(walker.layers(), "goal", goal));
            case UNREACHABLE ->
                new GridBlockerSearch(walker).between(Objects.requireNonNull(walker.positionAt(start)), goal);
        };
    }

    private List<GridBlocker> between(GridPosition start, Vec3 goal) {
        GridPosition wanted = Objects.requireNonNull(walker.positionAt(goal));
        RouteStep onAnotherLevel = null;
        pending.add(new RouteStep(start, 0, null, null, null));
        while (!pending.isEmpty() && settled.size() < MAX_POSITIONS) {
            RouteStep way = pending.remove();
            if (way.end.x() == wanted.x() && way.end.y() == wanted.y()) {
                if (wanted.height() == Layers.JOIN || wanted.height() == way.end.height()) {
                    return along(way);
                }
                onAnotherLevel = onAnotherLevel == null ? way : onAnotherLevel;
            }
            // If the walker passes under its goal, that is a better explanation than a distant wall.
            if (onAnotherLevel != null && way.price >= REFUSED) {
                break;
            }
            if (settled.add(way.end)) {
                Heading.ALL.forEach(heading -> extend(way, heading));
            }
        }
        if (onAnotherLevel == null) {
            return List.of();
        }
        List<GridBlocker> found = new ArrayList<>(along(onAnotherLevel));
        found.add(GridBlocker.ofArrival(onAnotherLevel.end, goal));
        return found;
    }

    private void extend(RouteStep way, Heading heading) {
        GridStep step = surfer.step(way.end, heading);
        int x = way.end.x() + heading.dx();
        int y = way.end.y() + heading.dy();
        if (step instanceof GridStep.Taken taken) {
            boolean isWet = walker.step(way.end, heading) instanceof GridStep.Refusal;
            offer(new RouteStep(
                    taken.to(), way.price + (isWet ? WET : 1), way, heading, isWet ? GridBlocker.Kind.WATER : null));
        } else if (step instanceof GridStep.Refusal refusal && layers.contains(x, y)) {
            int height = layers.height(layers.cell(x, y));
            GridPosition to = new GridPosition(x, y, height == Layers.BRIDGE ? way.end.height() : height);
            GridBlocker.Kind kind = GridBlocker.kindOf(layers, to, refusal);
            offer(new RouteStep(to, way.price + weight(kind) * REFUSED, way, heading, kind));
        }
    }

    /** A plain wall is the least likely to be what the designer overlooked. */
    private static int weight(GridBlocker.Kind kind) {
        return switch (kind) {
            case LEDGE -> 2;
            case BLOCKED_CELL -> 5;
            default -> 3;
        };
    }

    private void offer(RouteStep way) {
        if (!settled.contains(way.end)) {
            pending.add(way);
        }
    }

    private List<GridBlocker> along(RouteStep last) {
        Deque<RouteStep> steps = new ArrayDeque<>();
        for (RouteStep way = last; way != null; way = way.before) {
            steps.push(way);
        }
        List<GridBlocker> found = new ArrayList<>();
        boolean hasSurfed = false;
        for (RouteStep way : steps) {
            if (way.kind == null || way.before == null || way.heading == null || found.size() == MAX_LISTED) {
                continue;
            }
            if (way.kind != GridBlocker.Kind.WATER) {
                found.add(GridBlocker.ofStep(layers, way.kind, way.before.end, way.heading, way.end));
            } else if (!hasSurfed) {
                hasSurfed = true;
                found.add(GridBlocker.ofWater(way.before.end, way.end));
            }
        }
        return found;
    }
}
