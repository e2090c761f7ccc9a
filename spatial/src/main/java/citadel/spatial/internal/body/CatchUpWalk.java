package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import citadel.spatial.rate.TokenBucket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the way along the navmesh to a client that has ignored its corrections, and so keeps being refused. */
final class CatchUpWalk {
    /** The height at which a route is checked for walls, in agent heights. */
    private static final double CHEST = 0.55;

    /**
     * The part of a route that can be walked now.
     *
     * @param length of the whole route, in plan
     * @param feet where the part ends, or null if it is the whole route
     */
    record Part(double length, @Nullable Vec3 feet) {}

    private final LevelCollision collision;
    private final @Nullable Navigator navigator;
    private final Vec3 up;
    private final TokenBucket paths = new TokenBucket(4, 8);

    CatchUpWalk(LevelCollision collision, @Nullable Navigator navigator) {
        this.collision = collision;
        this.navigator = navigator;
        up = collision.frame().up().direction();
    }

    void pass(double elapsed) {
        paths.refill(elapsed);
    }

    /**
     * Returns null if there is no route, or the player's budget of searches is spent.
     *
     * @param from the core's centre, and {@code to} the place for it at the goal
     * @param range how far the player may go at once
     * @param blocked whether something that rays do not see lies between two points
     */
    @Nullable
    Part find(Vec3 start, Vec3 goal, Vec3 from, Vec3 to, double range, BiPredicate<Vec3, Vec3> blocked) {
        if (navigator == null
                || !paths.take(1)
                || !isLevelWithMesh(navigator, goal)
                || !(navigator.findPath(start, goal, false) instanceof PathResult.Route route)) {
            return null;
        }
        // A route may end a little off the mesh or take a link, so each leg is checked with a ray at chest height.
        Vec3 chest = up.times(CHEST * collision.agent().height());
        List<Vec3> corners = new ArrayList<>(List.of(from, start.plus(chest)));
        route.points().forEach(point -> corners.add(point.plus(chest)));
        corners.add(to);
        double length = 0;
        Vec3 stop = null;
        for (int leg = 1; leg < corners.size(); leg++) {
            Vec3 first = corners.get(leg - 1);
            Vec3 last = corners.get(leg);
            double run = last.minus(first).without(up).length();
            if (!collision.lineOfSight(first, last)) {
                return null;
            }
            if (stop == null) {
                stop = length + run > range ? first.lerp(last, (range - length) / run) : null;
                if (blocked.test(first, stop == null ? last : stop)) {
                    return null;
                }
            }
            length += run;
        }
        if (stop == null) {
            return new Part(length, null);
        }
        Hit ground = collision.groundBelow(stop, 2 * chest.length());
        return new Part(length, ground == null ? stop.minus(chest) : ground.point());
    }

    /** A route may end well above the navmesh, such as on top of a thin wall. */
    private boolean isLevelWithMesh(Navigator mesh, Vec3 point) {
        Vec3 nearest = mesh.nearestPoint(point);
        return nearest != null
                && point.minus(nearest).dot(up) <= collision.agent().height() / 2;
    }
}
