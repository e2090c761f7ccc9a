package citadel.bench;

import citadel.map.Vec3;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;

/**
 * A set of path queries.
 *
 * @param ends starts and goals, turn about
 */
record Pairs(String name, List<Vec3> ends) {
    static final double NO_ROUTE = -1;

    private static final int MAX_DRAWS_PER_PAIR = 2000;

    static Pairs far(Scene scene, int count) {
        return draw("far", scene, count, true, Double.POSITIVE_INFINITY);
    }

    static Pairs near(Scene scene, int count) {
        return draw("near", scene, count, true, scene.nearDistance());
    }

    /** Empty on a level that is all one island. */
    static Pairs unreachable(Scene scene, int count) {
        return draw("unreachable", scene, count, false, Double.POSITIVE_INFINITY);
    }

    private static Pairs draw(String name, Scene scene, int count, boolean reachable, double maxDistance) {
        Random random = new Random(1);
        List<Vec3> ends = new ArrayList<>();
        for (long draw = 0; ends.size() < 2 * count && draw < (long) MAX_DRAWS_PER_PAIR * count; draw++) {
            Vec3 start = scene.randomPlace(random);
            Vec3 goal = scene.randomPlace(random);
            if (start.distanceTo(goal) < maxDistance && scene.navigator().isReachable(start, goal) == reachable) {
                ends.addAll(List.of(start, goal));
            }
        }
        return new Pairs(name, ends);
    }

    int count() {
        return ends.size() / 2;
    }

    Pairs only(IntPredicate keep) {
        List<Vec3> kept = new ArrayList<>();
        for (int i = 0; i < count(); i++) {
            if (keep.test(i)) {
                kept.addAll(ends.subList(2 * i, 2 * i + 2));
            }
        }
        return new Pairs(name, kept);
    }

    PathResult find(Navigator navigator, int pair) {
        return navigator.findPath(ends.get(2 * pair), ends.get(2 * pair + 1), false);
    }

    /** Returns the number of corners. */
    long findAll(Navigator navigator) {
        long corners = 0;
        for (int i = 0; i < count(); i++) {
            corners += find(navigator, i) instanceof PathResult.Route route
                    ? route.points().size()
                    : 0;
        }
        return corners;
    }

    /** In plan and in map units, or {@link #NO_ROUTE}. Every level here is Y up. */
    double length(Navigator navigator, int pair) {
        if (!(find(navigator, pair) instanceof PathResult.Route route)) {
            return NO_ROUTE;
        }
        double length = 0;
        Vec3 previous = ends.get(2 * pair);
        for (Vec3 point : route.points()) {
            length += Math.hypot(point.x() - previous.x(), point.z() - previous.z());
            previous = point;
        }
        return length;
    }
}
