package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.nav.Navigator;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Finds places where a player can be put. A position may be the player's feet or its centre. */
final class StartPlaces {
    /** How far below a point the ground is looked for, in player heights. */
    private static final double FARTHEST_GROUND = 1e5;

    private final LevelCollision collision;
    private final @Nullable Navigator navigator;
    private final MoveLimits limits;
    private final int actor;
    private final Vec3 up;

    /** @param actor the player's own actor, which is not in its way, or 0 */
    StartPlaces(LevelCollision collision, @Nullable Navigator navigator, MoveLimits limits, int actor) {
        this.collision = collision;
        this.navigator = navigator;
        this.limits = limits;
        this.actor = actor;
        up = collision.frame().up().direction();
    }

    /** Returns the position if it is free and on the ground, or else the ground below it or the nearest walkable point. */
    Vec3 onGround(Vec3 wanted) {
        Vec3 free = freeNear(wanted);
        if (collision.isFlat()) {
            return free.dot(up) < 0 ? free.without(up) : free;
        }
        double lift = limits.height() / 4;
        Hit ground = collision.groundBelow(free.plus(up.times(lift)), FARTHEST_GROUND * limits.height());
        if (ground == null || ground.normal().dot(up) < SupportFinder.leastUp(collision.agent())) {
            return walkableNear(free);
        }
        return ground.distance() - lift <= ReportedPoint.HIGHEST_CENTRE * limits.height()
                ? free
                : freeNear(ground.point());
    }

    /** Returns the position itself if a player fits there, or if there is no such place nearby. */
    Vec3 freeNear(Vec3 position) {
        if (GroundEdge.isBeyond(collision, position)) {
            return walkableNear(position);
        }
        boolean flat = collision.isFlat();
        Vec3 middle = flat ? position.without(up) : position.plus(up.times(limits.height() / 2));
        boolean enclosed = flat ? collision.isUnderMap(middle) : isInBlock(position.plus(up.times(limits.radius())));
        double height = flat ? 2 * limits.height() : limits.height();
        // The test leaves out the feet, which may be on a slope, and a margin for rounding.
        Shape slim = Shape.capsule(0.9 * limits.radius(), height - limits.radius());
        Probe solids = new Probe(collision, slim, false).meetingActors(actor);
        if (!enclosed && (solids.overlap(middle) == null || (!flat && solids.overlap(position) == null))) {
            return position;
        }
        Probe body = new Probe(collision, Shape.capsule(limits.radius(), height), false);
        Vec3 centre = enclosed && !flat ? outOfBlock(body, middle) : Depenetration.from(body, middle, flat);
        if (centre == null) {
            return walkableNear(position);
        }
        return position.plus(besideActors(body, centre).minus(middle));
    }

    /** A room whose faces are wound outwards looks like a block too, but it holds the level's main ground. */
    private boolean isInBlock(Vec3 point) {
        if (!collision.isEnclosed(point, FARTHEST_GROUND * limits.height())) {
            return false;
        }
        Vec3 main = navigator == null ? null : navigator.randomPoint(new SplittableRandom(0));
        return navigator == null || main == null || !navigator.isReachable(point, main);
    }

    /** Leaves by the nearest side or the top that has room beyond it. */
    private @Nullable Vec3 outOfBlock(Probe body, Vec3 middle) {
        Vec3 across = new Vec3(1, 0, 0);
        Vec3 along = up.cross(across);
        Vec3 best = null;
        for (Vec3 way : new Vec3[] {across, across.times(-1), along, along.times(-1), up}) {
            Hit face = collision.raycast(middle, way.times(FARTHEST_GROUND * limits.height()));
            double clearance = way.equals(up) ? limits.height() / 2 : limits.radius();
            Vec3 beyond = face == null ? null : face.point().plus(way.times(clearance));
            Vec3 free = beyond == null || isInBlock(beyond) ? null : Depenetration.from(body, beyond, false);
            if (free != null && (best == null || free.distanceTo(middle) < best.distanceTo(middle))) {
                best = free;
            }
        }
        return best;
    }

    /** Looks in widening rings for a place that no solid actor takes, and that no wall cuts off. */
    private Vec3 besideActors(Probe body, Vec3 centre) {
        Probe amongActors = body.meetingActors(actor);
        if (amongActors.overlap(centre) == null) {
            return centre;
        }
        Vec3 across = new Vec3(1, 0, 0);
        for (double distance = limits.radius(); distance < 100 * limits.radius(); distance *= 1.15) {
            for (int heading = 0; heading < 12; heading++) {
                Vec3 way = Obstacle.turned(
                        across, heading * Math.PI / 6, collision.frame().up());
                Vec3 place = body.advance(centre, way.times(distance));
                if (amongActors.overlap(place) == null && !GroundEdge.isBeyond(collision, place)) {
                    return place;
                }
            }
        }
        return centre;
    }

    private Vec3 walkableNear(Vec3 position) {
        Vec3 nearest = navigator == null ? null : navigator.nearestPoint(position);
        return nearest == null ? position : nearest;
    }
}
