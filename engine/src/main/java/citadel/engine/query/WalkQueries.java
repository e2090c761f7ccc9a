package citadel.engine.query;

import static citadel.engine.query.Answer.None.NO_NAVMESH;

import citadel.map.Vec3;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import citadel.spatial.nav.PathResult.Failure;
import org.jspecify.annotations.Nullable;

/** The queries that use a navmesh, or a layered grid in its place. */
final class WalkQueries {
    private WalkQueries() {}

    static Answer findPath(QueriedMap map, Arguments given) {
        Vec3 start = given.vector(0);
        Vec3 goal = given.vector(1);
        Navigator navigator = navigator(map, given);
        if (navigator == null) {
            return NO_NAVMESH;
        }
        PathResult result = navigator.findPath(
                start, goal, given.flag("partial"), given.costs(map.level().map()));
        return result instanceof PathResult.Route route
                ? new Answer.Way(start, route, map.layered() != null)
                : Answer.None.of((Failure) result);
    }

    static Answer reachable(QueriedMap map, Arguments given) {
        Vec3 start = given.vector(0);
        Vec3 goal = given.vector(1);
        Navigator navigator = navigator(map, given);
        return navigator == null
                ? NO_NAVMESH
                : new Answer.Verdict(navigator.isReachable(
                        start, goal, given.costs(map.level().map())));
    }

    static Answer nearestPoint(QueriedMap map, Arguments given) {
        Vec3 point = given.vector(0);
        Navigator navigator = navigator(map, given);
        return placeOr(navigator == null ? null : navigator.nearestPoint(point), NO_NAVMESH);
    }

    static Answer randomPoint(QueriedMap map, Arguments given) {
        Navigator navigator = navigator(map, given);
        if (navigator == null) {
            return NO_NAVMESH;
        }
        if (!given.hasOption("near") && !given.hasOption("radius")) {
            return placeOr(navigator.randomPoint(given.random()), NO_NAVMESH);
        }
        Vec3 near = given.near();
        double reach = given.hasOption("radius") ? given.radius() : Double.POSITIVE_INFINITY;
        if (!(reach >= 0)) {
            throw given.invalidOption("radius must be a number that is not negative");
        }
        return placeOr(navigator.randomPointNear(near, reach, given.random()), Answer.None.of(Failure.START_OFF_MESH));
    }

    private static @Nullable Navigator navigator(QueriedMap map, Arguments given) {
        String agent = given.agent(map.level());
        LayeredNavigator grid = map.layered();
        if (grid == null && given.flag("surf")) {
            throw given.invalidOption("surf is for layered grids; on this map, give water a price with costs");
        }
        return grid == null ? map.navigator(agent) : grid.surfing(given.flag("surf"));
    }

    private static Answer placeOr(@Nullable Vec3 point, Answer.None otherwise) {
        return point == null ? otherwise : new Answer.Place(point);
    }
}
