package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.internal.nav.RoomChanges;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.Costs;
import citadel.spatial.nav.PathResult;
import citadel.spatial.nav.PathResult.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The navigator of a layered grid. It is thread-safe, unless it is a room's. */
public final class GridNavigator implements LayeredNavigator {
    /** How many random points may fall under a room's obstacles before the nearest free cell is used. */
    private static final int MAX_DRAWS = 64;

    private final StepRules rules;

    private final SpawnArea areaOnFoot;
    private final SpawnArea areaOfSurfers;

    public GridNavigator(Layers layers, List<Marker> markers) {
        rules = new StepRules(new GridInfo(layers, markers), false, null);

        areaOnFoot = new SpawnArea(rules, markers);
        areaOfSurfers = new SpawnArea(new StepRules(rules.info, true, null), markers);
    }

    private GridNavigator(GridNavigator shared, boolean surf, @Nullable GridObstacles obstacles) {
        rules = new StepRules(shared.rules.info, surf, obstacles);

        areaOnFoot = shared.areaOnFoot;
        areaOfSurfers = shared.areaOfSurfers;
    }

    /** A navigator that follows one room's obstacles, for that room's thread. */
    public GridNavigator forRoom(RoomChanges changes) {
        return new GridNavigator(this, rules.surf, new GridObstacles(rules.layers, changes));
    }

    @Override
    public GridNavigator surfing(boolean surf) {
        return surf == rules.surf ? this : new GridNavigator(this, surf, rules.obstacles);
    }

    @Override
    public Layers layers() {
        return rules.layers;
    }

    @Override
    public List<Marker> entitiesAt(int x, int y, int height) {
        return rules.info.entitiesAt(x, y, height);
    }

    /** A number that differs after each change to the room's obstacles. */
    int version() {
        return rules.obstacles == null ? 0 : rules.obstacles.catchUp();
    }

    private StepRules current() {
        version();
        return rules;
    }

    @Override
    public @Nullable GridPosition positionAt(Vec3 point) {
        return GridPoints.positionAt(rules, point);
    }

    /** Whether one of the room's obstacles closes a cell of the grid at that height. */
    boolean isCovered(GridPosition position) {
        return current().isCovered(position.x(), position.y(), position.height());
    }

    @Override
    public GridStep step(GridPosition from, Heading heading) {
        int state = GridStates.of(from);
        int next = current().step(state, heading);
        return next < 0
                ? StepRules.refusal(next)
                : new GridStep.Taken(GridStates.position(next), GridStates.isJump(state, next));
    }

    @Override
    public PathResult findPath(Vec3 start, Vec3 goal, boolean partial, Costs costs) {
        GridPosition from = positionAt(start);
        if (from == null) {
            return Failure.START_OFF_MESH;
        }
        GridGoal wanted = GridPoints.goalAt(rules.layers, goal);
        Failure foreseen = wanted.isMetBy(GridStates.of(from)) ? null : faultOf(goal, wanted);
        if (foreseen != null && !partial) {
            return foreseen;
        }
        int[] states = GridSearch.route(current(), GridStates.of(from), wanted);
        if (wanted.isMetBy(states[states.length - 1])) {
            return route(states, null);
        }
        return partial ? route(states, foreseen == null ? Failure.UNREACHABLE : foreseen) : Failure.UNREACHABLE;
    }

    /** Returns why the goal cannot be reached, if that is clear without a search. */
    private @Nullable Failure faultOf(Vec3 goal, GridGoal wanted) {
        GridPosition there = positionAt(goal);
        if (there == null || !wanted.isMetBy(GridStates.of(there))) {
            return Failure.GOAL_OFF_MESH;
        }
        boolean onAnyLevel = wanted.height() == Layers.JOIN
                && rules.layers.height(rules.layers.cell(there.x(), there.y())) == Layers.BRIDGE;
        return onAnyLevel || current().isFree(there.x(), there.y(), there.height()) ? null : Failure.UNREACHABLE;
    }

    private static PathResult.Route route(int[] states, @Nullable Failure shortfall) {
        List<Vec3> points = new ArrayList<>(states.length - 1);
        List<Integer> landings = new ArrayList<>();
        for (int i = 1; i < states.length; i++) {
            if (GridStates.isJump(states[i - 1], states[i])) {
                landings.add(points.size());
            }
            points.add(GridStates.position(states[i]).point());
        }
        return new PathResult.Route(points, landings, shortfall);
    }

    @Override
    public boolean isReachable(Vec3 start, Vec3 goal, Costs costs) {
        return findPath(start, goal, false, costs) instanceof PathResult.Route;
    }

    @Override
    public @Nullable Vec3 nearestPoint(Vec3 point) {
        GridPosition nearest = GridPoints.nearest(current(), point);
        return nearest == null ? null : nearest.point();
    }

    @Override
    public @Nullable Vec3 randomPoint(RandomGenerator random) {
        int[] states = (rules.surf ? areaOfSurfers : areaOnFoot).states();
        if (states.length == 0) {
            return nearestPoint(Vec3.ZERO);
        }
        for (int draw = 1; ; draw++) {
            GridPosition position = GridStates.position(states[random.nextInt(states.length)]);
            if (!isCovered(position)) {
                return position.point();
            }
            if (draw == MAX_DRAWS) {
                return nearestPoint(position.point());
            }
        }
    }

    @Override
    public @Nullable Vec3 randomPointNear(Vec3 centre, double radius, RandomGenerator random) {
        GridPosition from = positionAt(centre);
        if (from == null) {
            return null;
        }
        GridFlood flood = new GridFlood(current());
        int count = flood.from(GridStates.of(from), state -> {
            double dx = (GridStates.x(state) + 0.5) * Layers.CELL - centre.x();
            double dz = (GridStates.y(state) + 0.5) * Layers.CELL - centre.z();
            return dx * dx + dz * dz <= radius * radius;
        });
        // The start comes first in the list, and is the only state that may be blocked.
        int first = rules.isFree(from.x(), from.y(), from.height()) ? 0 : 1;
        return first == count
                ? null
                : GridStates.position(flood.states.get(random.nextInt(first, count)))
                        .point();
    }
}
