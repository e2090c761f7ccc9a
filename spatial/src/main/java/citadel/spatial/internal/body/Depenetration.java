package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nearest free place for a shape that overlaps something. It first pushes the shape out of each overlap in
 * turn. If solids push against one another, as when a door closes towards a wall, it looks in widening rings.
 */
final class Depenetration {
    private static final int PUSHES = 6;
    private static final int HEADINGS = 8;
    private static final int RINGS = 12;
    private static final double RING_GROWTH = 1.45;
    /** How far to look for the side of an obstacle, in radii. */
    private static final double FARTHEST_SIDE = 1000;

    private final Probe probe;
    private final LevelCollision collision;
    private final Vec3 start;
    private final Vec3 up;
    private final boolean inPlan;
    /** A small sphere at the shape's centre, which must have a clear way to the new place. */
    private final Probe centreProbe;

    private Depenetration(Probe probe, Vec3 start, boolean inPlan) {
        this.probe = probe;
        this.collision = probe.collision();
        this.start = start;
        this.up = collision.frame().up().direction();
        this.inPlan = inPlan;
        double size = Math.min(probe.shape().radius(), probe.shape().halfHeight()) / 2;
        this.centreProbe = probe.withShape(Shape.capsule(size, 0)).ignoringOverlapsAt(start);
    }

    /**
     * Returns the start if it is free, and null if there is no way out. The way leads through no surface, unless the
     * start is inside a wall of the map. With {@code inPlan} it is level, and ends on the ground.
     */
    static @Nullable Vec3 from(Probe probe, Vec3 start, boolean inPlan) {
        Depenetration escape = new Depenetration(probe, start, inPlan);
        if (escape.isInFlatWall(start)) {
            return escape.search(true);
        }
        if (probe.overlap(start) == null) {
            return start;
        }
        Vec3 free = escape.search(false);
        // Faces are wound outwards, so from inside a wall they are seen from behind. Some levels are wound at random,
        // so a shape that only an obstacle has trapped skips this test.
        boolean walledIn = free == null
                && probe.ignoringOverlapsAt(start).overlap(start) != null
                && escape.collision.isBehindFaces(start, 3 * probe.shape().radius());
        return walledIn ? escape.search(true) : free;
    }

    private @Nullable Vec3 search(boolean throughWalls) {
        Vec3 best = settle(start, throughWalls);
        // From inside a wall, pushes may lead to its far side.
        if (best != null && !throughWalls) {
            return best;
        }
        double radius = probe.shape().radius();
        List<Vec3> directions = directions();
        for (Vec3 direction : directions) {
            // The side of a large obstacle lies beyond the rings.
            Hit side = collision.raycast(start, direction.times(FARTHEST_SIDE * radius));
            if (side != null && side.obstacle() != 0) {
                best = nearer(best, settle(side.point().plus(direction.times(radius)), throughWalls));
            }
        }
        double distance = radius / 2;
        for (int ring = 0; ring < RINGS && (best == null || distance < RING_GROWTH * best.distanceTo(start)); ring++) {
            for (Vec3 direction : directions) {
                best = nearer(best, settle(start.plus(direction.times(distance)), throughWalls));
            }
            distance *= RING_GROWTH;
        }
        return best;
    }

    private List<Vec3> directions() {
        List<Vec3> directions = new ArrayList<>();
        Vec3 across = new Vec3(1, 0, 0);
        for (int heading = 0; heading < HEADINGS; heading++) {
            double angle = 2 * Math.PI * heading / HEADINGS;
            directions.add(
                    across.times(StrictMath.cos(angle)).plus(up.cross(across).times(StrictMath.sin(angle))));
        }
        if (!inPlan) {
            directions.add(up);
        }
        return directions;
    }

    private @Nullable Vec3 nearer(@Nullable Vec3 best, @Nullable Vec3 other) {
        return best == null || (other != null && other.distanceTo(start) < best.distanceTo(start)) ? other : best;
    }

    /** Pushes a guess out of its overlaps. Returns the result if it is acceptable, and otherwise null. */
    private @Nullable Vec3 settle(Vec3 guess, boolean throughWalls) {
        Vec3 place = guess;
        for (int push = 0; push < PUSHES; push++) {
            ShapeContact overlap = probe.overlap(place);
            if (overlap == null) {
                boolean allowed = throughWalls
                        ? place.minus(start).dot(up) > -probe.shape().radius()
                        : centreProbe.sweep(start, place.minus(start)) == null;
                boolean offGround = inPlan && GroundEdge.isBeyond(collision, place);
                return allowed && !offGround && !isInFlatWall(place) ? place : null;
            }
            Vec3 way = inPlan ? overlap.normal().without(up) : overlap.normal();
            place = place.plus(way.times(probe.skin() - overlap.gap()));
        }
        return null;
    }

    /** On a 2D map, the only thing that can be overhead is the top of a wall. */
    private boolean isInFlatWall(Vec3 point) {
        return collision.isFlat() && collision.isUnderMap(point);
    }
}
