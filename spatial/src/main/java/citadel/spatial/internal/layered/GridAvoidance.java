package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.movement.CrowdEvent;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one walker does when another holds its next cell: it waits, goes around, backs out of the way, or settles for a
 * cell near a goal that is taken. All of these count as delay until it advances, so that a jam always ends in an event.
 */
final class GridAvoidance {
    private static final double STUCK = 3;

    /** The walker goes around another that has not moved for this long, and is not in a queue that has. */
    private static final double STANDSTILL = 0.25;

    /** The share of the time that counts as delay while those ahead are moving. */
    private static final double IN_A_QUEUE = 0.2;

    /** The time between searches for a way around. After this delay, even a moving walker is gone around. */
    private static final double RETRY = 0.5;

    // The delay that each manoeuvre counts as.
    private static final double DETOUR = 0.1;
    private static final double MAKING_WAY = 0.5;

    private static final double LONGEST_WAIT_ASIDE = 2;

    /** How many walkers of a queue are checked. Movement further ahead is passed back by those in between. */
    private static final int QUEUE_IN_SIGHT = 32;

    /** When it last moved, or the queue that it is in did. */
    double flowedAt = Double.NEGATIVE_INFINITY;

    private final GridWalker walker;
    private final GridCrowd crowd;
    private @Nullable GridWalker waitsFor;
    private double delay;
    private int fewestSteps = Integer.MAX_VALUE;
    private double searchesAt;

    /** How long it will stand aside once it gets there. It is 0 unless the walker is making way. */
    private double aside;

    private double asideUntil = Double.NaN;

    GridAvoidance(GridWalker walker) {
        this.walker = walker;
        crowd = walker.crowd;
    }

    boolean isStuck() {
        return delay >= STUCK;
    }

    boolean isMakingWay() {
        return aside > 0;
    }

    void reset() {
        routeChanged();
        waitsFor = null;
        delay = 0;
    }

    void routeChanged() {
        fewestSteps = Integer.MAX_VALUE;
        aside = 0;
    }

    /** Waits beside the other's route, and sets off again when the other has had time to pass. */
    void waitAside() {
        if (Double.isNaN(asideUntil)) {
            asideUntil = crowd.now + aside;
        } else if (crowd.now >= asideUntil) {
            resume();
        }
    }

    /** Whether the first step of the route can be made now. This may change the route. */
    boolean letsStep(double seconds) {
        GridOrder order = walker.order;
        GridWalker other = crowd.claims.blocker(walker, walker.cell(), order.route.getFirst());
        waitsFor = other;
        if (other == null) {
            if (!isMakingWay() && order.route.size() < fewestSteps) {
                fewestSteps = order.route.size();
                delay = 0;
            }
            return true;
        }
        if (isMakingWay()) {
            resume();
            return false;
        }
        boolean flowing = crowd.now - queueFlowedAt(other) < STANDSTILL;
        lose(flowing ? IN_A_QUEUE * seconds : seconds);
        if ((flowing && delay < RETRY) || crowd.now < searchesAt || crowd.work <= 0) {
            return false;
        }
        if (getsPast(other)) {
            waitsFor = null;
            return true;
        }
        searchesAt = crowd.now + RETRY;
        return false;
    }

    private double queueFlowedAt(GridWalker next) {
        double latest = Double.NEGATIVE_INFINITY;
        GridWalker ahead = next;
        for (int i = 0; i < QUEUE_IN_SIGHT && ahead != null && ahead != walker; i++) {
            latest = Math.max(latest, ahead.avoidance.flowedAt);
            ahead = ahead.avoidance.waitsFor;
        }
        flowedAt = Math.max(flowedAt, latest);
        return latest;
    }

    private boolean getsPast(GridWalker other) {
        GridOrder order = walker.order;
        BypassSearch bypass = new BypassSearch(walker);
        boolean goalTaken = order.route.stream().allMatch(this::isHeldAtRest);
        List<GridPosition> way = goalTaken ? null : bypass.backToRoute();
        if (way != null) {
            lose(DETOUR);
        } else if (goalTaken || order.isSharedWith(other.order)) {
            way = bypass.nearerTo(Objects.requireNonNull(order.end));
            if (way == null) {
                order.finish();
            }
        } else if (other.avoidance.waitsFor == walker) {
            way = bypass.outOfTheWayOf(other);
            if (way != null) {
                aside = Math.min(LONGEST_WAIT_ASIDE, 2 * Layers.CELL / other.order.options.speed());
                asideUntil = Double.NaN;
                lose(MAKING_WAY);
            }
        }
        if (way != null) {
            order.route.clear();
            order.route.addAll(way);
        }
        return way != null;
    }

    private boolean isHeldAtRest(GridPosition cell) {
        GridWalker holder = crowd.claims.holder(walker, cell);
        return holder != null && !holder.order.active;
    }

    private void resume() {
        aside = 0;
        walker.order.route.clear();
        crowd.planning.add(walker);
    }

    private void lose(double seconds) {
        boolean wasStuck = isStuck();
        delay += seconds;
        if (isStuck() && !wasStuck) {
            crowd.report(walker, CrowdEvent.STUCK);
        }
    }
}
