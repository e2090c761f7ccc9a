package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.Vec3;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.movement.CrowdEvent;
import citadel.spatial.movement.WalkOptions;
import citadel.spatial.nav.PathResult;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What one walker was last told to do, and its route there. */
final class GridOrder {
    /** An order that is given again within this time counts as the same one, even if it has been carried out. */
    private static final double REPEAT = 1;

    /** The least time between a follower's searches for a leader that it could not reach. */
    private static final double RETRY = 0.5;

    /** A follower that lags by more steps than this has fallen behind. */
    private static final int LAG = 2;

    /** The steps still to be made, after the one that is under way. */
    final Deque<GridPosition> route = new ArrayDeque<>();

    /** Counts the orders, so that events of an earlier one can be dropped. */
    int number;

    WalkOptions options = WalkOptions.at(1);

    /** For a follower, where the leader was last seen. */
    @Nullable
    Vec3 goal;

    @Nullable
    GridWalker leader;

    /** Where the last route that was found ends. */
    @Nullable
    GridPosition end;

    /** Whether the walker is going anywhere, or waiting for a route. */
    boolean active;

    boolean failed;

    private final GridWalker walker;
    private final GridCrowd crowd;
    private int stepsKept;
    private boolean fallsShort;
    private boolean arrived;
    private int version;
    private double givenAt;
    private double searchedAt;

    GridOrder(GridWalker walker) {
        this.walker = walker;
        crowd = walker.crowd;
    }

    void give(Vec3 newGoal, @Nullable GridWalker newLeader, int steps, WalkOptions newOptions) {
        boolean same = newLeader == leader && (leader == null ? newGoal.equals(goal) : steps == stepsKept);
        boolean repeat =
                same && options.routesLike(newOptions) && (active || leader != null || crowd.now - givenAt <= REPEAT);
        options = newOptions;
        givenAt = crowd.now;
        if (!repeat) {
            cancel();
            goal = newGoal;
            leader = newLeader;
            stepsKept = steps;
        }
        if (!repeat || (leader == null && failed && !active && version != crowd.navigator.version())) {
            setOff();
            crowd.awake.add(walker);
        }
    }

    void cancel() {
        number++;
        goal = null;
        leader = null;
        failed = false;
        arrived = false;
        halt();
    }

    void displaced() {
        if (active || leader != null) {
            route.clear();
            setOff();
        }
    }

    /** Asks for another route if the leader has moved, or the room's obstacles have closed this one. */
    void review(int newVersion) {
        boolean changed = version != newVersion;
        if (leader != null && leader.removed) {
            cancel();
            crowd.report(walker, CrowdEvent.UNREACHABLE);
        } else if (leader != null && failed) {
            if ((changed || !leader.followPoint.equals(goal)) && crowd.now - searchedAt >= RETRY) {
                setOff();
            }
        } else if (leader != null && !leader.followPoint.equals(goal)) {
            setOff();
        } else if (active && changed && walker.hasFooting()) {
            version = newVersion;
            if (fallsShort || !isOpen()) {
                setOff();
            }
        }
    }

    void plan() {
        goal = leader == null ? goal : leader.followPoint;
        version = crowd.navigator.version();
        searchedAt = crowd.now;
        route.clear();
        PathResult result = walker.hasFooting() && goal != null
                ? navigator().findPath(walker.cell().point(), goal, options.partial())
                : PathResult.Failure.START_OFF_MESH;
        int cells = crowd.navigator.layers().cellCount();
        if (!(result instanceof PathResult.Route found)) {
            crowd.work -= result == PathResult.Failure.UNREACHABLE ? cells : 1;
            fail();
            return;
        }
        for (Vec3 point : found.points()) {
            route.add(
                    new GridPosition(GridPosition.cellOf(point.x()), GridPosition.cellOf(point.z()), (int) point.y()));
        }
        fallsShort = found.shortfall() != null;
        failed &= fallsShort;
        arrived &= route.size() - stepsKept <= LAG;
        end = route.isEmpty() ? walker.at : route.getLast();
        // An estimate of the search's work. It seldom visits more states than this, and a failed search has visited
        // them all.
        crowd.work -= fallsShort ? cells : Math.min(cells, Math.pow(route.size() + 1, 2));
    }

    /** Takes the next step off the route. Returns null if the walker must wait for these seconds, or has finished. */
    @Nullable
    GridPosition nextStep(double seconds) {
        GridAvoidance avoidance = walker.avoidance;
        if (route.size() <= (fallsShort || avoidance.isMakingWay() ? 0 : stepsKept)) {
            if (avoidance.isMakingWay()) {
                avoidance.waitAside();
            } else if (!crowd.planning.contains(walker)) {
                finish();
            }
            return null;
        }
        if (!canStep(walker.cell(), route.getFirst())) {
            route.clear();
            setOff();
            return null;
        }
        return avoidance.letsStep(seconds) ? route.removeFirst() : null;
    }

    /** Ends the order, because the walker is as near as it can get. */
    void finish() {
        if (fallsShort) {
            fail();
            return;
        }
        halt();
        if (!arrived) {
            arrived = true;
            crowd.report(walker, CrowdEvent.ARRIVED);
        }
    }

    /** Whether the other has stopped at the place that this one is going to. */
    boolean isSharedWith(GridOrder other) {
        return !other.active && goal != null && (leader == null ? goal.equals(other.goal) : leader == other.leader);
    }

    GridNavigator navigator() {
        return crowd.navigator.surfing(options.surf());
    }

    private boolean isOpen() {
        GridPosition from = walker.cell();
        for (GridPosition to : route) {
            if (!canStep(from, to)) {
                return false;
            }
            from = to;
        }
        return true;
    }

    private boolean canStep(GridPosition from, GridPosition to) {
        Heading heading = to.x() != from.x()
                ? (to.x() > from.x() ? Heading.EAST : Heading.WEST)
                : (to.y() > from.y() ? Heading.SOUTH : Heading.NORTH);
        return navigator().step(from, heading) instanceof GridStep.Taken taken
                && taken.to().equals(to);
    }

    private void setOff() {
        active = true;
        walker.avoidance.routeChanged();
        crowd.planning.add(walker);
    }

    private void fail() {
        halt();
        arrived = false;
        if (!failed) {
            failed = true;
            crowd.report(walker, CrowdEvent.UNREACHABLE);
        }
    }

    private void halt() {
        active = false;
        route.clear();
        crowd.planning.remove(walker);
        walker.avoidance.reset();
    }
}
