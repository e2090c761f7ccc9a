package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.nav.Terrain;
import citadel.spatial.internal.path.Waypoints;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Finds routes in order of request, within a budget for each step. Work is counted in portals and never in time, so
 * runs repeat exactly.
 */
final class RoutePlanner {
    private static final int BUDGET = 4096;
    /** The part of the budget for walkers that have a route and are only looking for a better one. */
    private static final int REVIEW_BUDGET = 512;

    private static final int SEARCH_COST = 16;
    /** A search that fails may have covered the whole island. */
    private static final int FAILURE_COST = 256;

    private static final int REVIEW_STEPS = 10;
    /** A leader may be off the mesh for this long, as in a jump, before its followers give up. */
    private static final int LOST_LEADER_STEPS = 20;

    private final Queue<Walker> waiting = new ArrayDeque<>();
    private final Queue<Walker> reviews = new ArrayDeque<>();
    private final MeshPoint goalPlace = new MeshPoint();

    void request(Walker walker) {
        if (!walker.awaitsRoute) {
            walker.awaitsRoute = true;
            waiting.add(walker);
        }
    }

    /** Asks for a better route for a walker that has a usable one. */
    void review(Walker walker) {
        if (!walker.awaitsReview && walker.crowd.now - walker.order.searched >= REVIEW_STEPS) {
            walker.awaitsReview = true;
            reviews.add(walker);
        }
    }

    void work() {
        int spent = 0;
        while (spent < BUDGET && !waiting.isEmpty()) {
            Walker walker = waiting.remove();
            walker.awaitsRoute = false;
            spent += plan(walker);
        }
        for (int limit = Math.min(BUDGET, spent + REVIEW_BUDGET); spent < limit && !reviews.isEmpty(); ) {
            Walker walker = reviews.remove();
            walker.awaitsReview = false;
            spent += plan(walker);
        }
    }

    private int plan(Walker walker) {
        WalkOrder order = walker.order;
        Vec3 goal = order.goal;
        if (goal == null || !order.active) {
            return 0;
        }
        Terrain terrain = walker.ground.terrain;
        long now = walker.crowd.now;
        order.searched = now;
        order.searchedVersion = walker.ground.version;
        if (walker.buried) {
            walker.fail();
            return SEARCH_COST;
        }
        boolean onMesh = terrain.snap(goal, goalPlace);
        Waypoints path = onMesh ? terrain.route(walker.place, goalPlace, order.options.costs()) : null;
        int cost = path == null ? FAILURE_COST : SEARCH_COST;
        boolean fallsShort = path == null;
        if (path == null && order.options.partial()) {
            MeshPoint nearest = terrain.nearestReachable(walker.place, goal, order.options.costs());
            path = terrain.route(walker.place, nearest, order.options.costs());
        }
        if (path != null) {
            walker.setRoute(path);
            order.routeFound = now;
            order.fallsShort = fallsShort;
            order.failureReported &= fallsShort;
            return cost + walker.route.portalCount();
        }
        if (!onMesh && order.leader != null && walker.route.exists && now - order.routeFound < LOST_LEADER_STEPS) {
            order.fallsShort = true;
        } else {
            walker.fail();
        }
        return cost;
    }
}
