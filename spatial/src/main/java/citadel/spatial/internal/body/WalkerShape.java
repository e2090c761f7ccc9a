package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.MovingSolids;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import citadel.spatial.movement.Displacement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How an actor with no body meets solids, where the navmesh cannot tell. A capsule covers it from the height of a step
 * upwards, and a ray finds the ground for its feet.
 */
public final class WalkerShape {
    /** How far it falls when it is pushed off a ledge, in its own heights. */
    private static final double LONGEST_FALL = 1000;

    private final LevelCollision collision;
    private final Vec3 up;
    private final double height;
    private final double step;
    private final Probe probe;
    /** From the feet to the capsule's centre. */
    private final Vec3 rise;

    public WalkerShape(LevelCollision collision, double radius, double height) {
        this.collision = collision;
        this.height = height;
        up = collision.frame().up().direction();
        // It has some height even where nothing can be climbed, so that the capsule stays clear of the floor.
        step = Math.max(height / 100, Math.min(collision.agent().climb(), height / 2));
        probe = new Probe(collision, Shape.capsule(Math.min(radius, (height - step) / 2), height - step), true);
        rise = up.times((height + step) / 2);
    }

    /** The highest step that it takes. */
    public double step() {
        return step;
    }

    /** The ground that is within a step above or below the feet. */
    public @Nullable Hit groundAt(Vec3 feet) {
        return ground(collision, feet.plus(up.times(step)), 2 * step);
    }

    /** Whether the capsule can go straight from one place of the feet to another. */
    public boolean isClear(Vec3 from, Vec3 to) {
        return probe.sweep(from.plus(rise), to.minus(from)) == null;
    }

    /** What the obstacles' last advance does to the actor. Returns null if it does nothing. */
    public @Nullable Displacement follow(Vec3 feet) {
        LevelCollision before = MovingSolids.before(collision);
        Hit ground = ground(before, feet.plus(up.times(step)), 1.5 * step);
        long carrier = ground == null ? 0 : ground.obstacle();
        MovingSolids.Outcome outcome = MovingSolids.follow(probe, feet.plus(rise), carrier);
        Vec3 moved = outcome == null ? feet : leaveObstacles(outcome.centre()).minus(rise);
        if (GroundEdge.isCrossed(probe, feet, moved)) {
            return null;
        }
        // One that the game has left in the air stays there, unless it is crushed.
        boolean falls = outcome != null && (ground != null || isInObstacle(moved.plus(rise)));
        Hit floor = ground(collision, moved.plus(up.times(step)), falls ? LONGEST_FALL * height : step);
        if (floor != null && (falls || floor.obstacle() != 0)) {
            double change = floor.point().minus(moved).dot(up);
            // A ceiling stops it from stepping up.
            moved = change > 0
                    ? probe.in(MovingSolids.still(collision))
                            .advance(moved.plus(rise), up.times(change))
                            .minus(rise)
                    : moved.plus(up.times(change));
        }
        Obstacle was = before.obstacle(carrier);
        Obstacle is = collision.obstacle(carrier);
        boolean carried = was != null && is != null && !was.equals(is);
        if (!carried && moved.distanceTo(feet) < probe.skin()) {
            return null;
        }
        boolean lifted =
                was != null && is != null && is.center().minus(was.center()).dot(up) != 0;
        return new Displacement(moved.minus(feet), outcome == null ? 0 : outcome.turn(), carried, lifted);
    }

    /** Where the actor lands when an obstacle is removed. Returns null unless it stands on that one, with ground below. */
    public @Nullable Vec3 landingWithout(long obstacle, Vec3 feet) {
        Hit ground = groundAt(feet);
        Hit floor = ground == null || ground.obstacle() != obstacle
                ? null
                : ground(collision.without(List.of(obstacle)), feet.plus(up.times(step)), LONGEST_FALL * height);
        return floor == null ? null : floor.point();
    }

    /** A ray that starts inside an obstacle hits its underside, which is nothing to stand on. */
    private static @Nullable Hit ground(LevelCollision view, Vec3 origin, double reach) {
        return view.under(origin).groundBelow(origin, reach);
    }

    /** The actor may have been crushed, or have walked into an obstacle that the navmesh does not show there yet. */
    private Vec3 leaveObstacles(Vec3 centre) {
        return isInObstacle(centre)
                ? Objects.requireNonNullElse(Depenetration.from(probe, centre, true), centre)
                : centre;
    }

    private boolean isInObstacle(Vec3 centre) {
        ShapeContact overlap = probe.overlap(centre);
        return overlap != null && overlap.obstacle() != 0;
    }
}
