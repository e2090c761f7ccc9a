package citadel.cli.loadtest;

import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.collision.Collision;
import citadel.spatial.collision.Hit;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;

/** A player's endless walk from one random point of the navmesh to the next. Its positions are in centimetres, as on the wire. */
final class RandomWalk {
    private final Collision collision;
    private final Navigator navigator;
    private final RandomGenerator random;
    private final double centimetresPerUnit;
    private final double unitsPerSecond;
    private Vec3 here;
    private Vec3 velocity = Vec3.ZERO;
    private List<Vec3> corners = List.of();
    private int next;

    /** The level must have a navmesh. */
    RandomWalk(Level level, RandomGenerator random) {
        this.random = random;
        collision = level.collision();
        navigator = Objects.requireNonNull(level.navigator());
        centimetresPerUnit = 100 / level.map().requireFrame().unitsPerMeter();
        // A jog, in proportion to the walker: 3.6 m/s for a person, and 2 to 3 tiles a second on a 2D map.
        unitsPerSecond = 2 * level.map().agentOrDefault().height();
        here = randomPoint();
    }

    /** The leg of a path may cut deep through a flight of stairs, so the feet are kept out of the ground. */
    Vec3 position() {
        double depth = collision.agent().height() / 2;
        Hit ground = collision.groundBelow(
                here.plus(collision.frame().up().direction().times(depth)), depth);
        return (ground == null ? here : ground.point()).times(centimetresPerUnit);
    }

    Vec3 velocity() {
        return velocity.times(centimetresPerUnit);
    }

    /** The server has put the player here. */
    void restartAt(Vec3 position) {
        here = position.times(1 / centimetresPerUnit);
        next = corners.size();
    }

    void advance(double seconds) {
        if (next == corners.size()) {
            corners = navigator.findPath(here, randomPoint(), true) instanceof PathResult.Route route
                    ? onFoot(route)
                    : List.of();
            next = 0;
        }
        Vec3 start = here;
        double left = unitsPerSecond * seconds;
        while (next < corners.size() && left > 0) {
            Vec3 corner = corners.get(next);
            double distance = here.distanceTo(corner);
            if (distance <= left) {
                here = corner;
                next++;
            } else {
                here = here.plus(corner.minus(here).times(left / distance));
            }
            left -= distance;
        }
        velocity = here.minus(start).times(1 / seconds);
    }

    /** A link is a jump that the server allows NPCs, and not players. */
    private static List<Vec3> onFoot(PathResult.Route route) {
        return route.linkEnds().isEmpty()
                ? route.points()
                : route.points().subList(0, route.linkEnds().get(0));
    }

    private Vec3 randomPoint() {
        return Objects.requireNonNull(navigator.randomPoint(random));
    }
}
