package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a player that is checked against the level: a small capsule that lies inside the real one, even if that
 * is crouched or somewhat thinner. It stands a little above a reported position, or right on it if there is no room, so
 * it fits whether the client reports its feet or its centre. At a step it stands higher, because feet that follow a ray
 * or a navmesh come right up to the step or cut through it. On a 2D map it stands at ground level, whatever height is
 * reported.
 */
final class CoreCapsule {
    private static final double FLAT_RADII = 0.6;
    /** The core's radius, in player radii. A voxel navmesh may pass the end of a wall almost this closely. */
    private static final double RADII = 0.5;
    /** How many heights are tried over a step. */
    private static final int STEP_TRIALS = 6;
    /** How far feet may be under a stair, in agent climbs. A path's leg is straight, so it cuts through stairs. */
    static final double DEEPEST = 1.25;
    /** A descent of more than this for each unit in plan is a fall. */
    private static final double STEEPEST = 2;

    final Probe probe;

    /** A slightly larger shape. The core can be free in a place and still be too near a solid to be swept there. */
    private final Shape roomy;

    private final Vec3 up;
    private final boolean flat;
    private final double lift;
    private final double climb;
    private final double highestLift;

    CoreCapsule(LevelCollision collision, double radius, double height) {
        up = collision.frame().up().direction();
        flat = collision.isFlat();
        lift = height / 4;
        climb = collision.agent().climb();
        highestLift = Math.min(lift + 2 * climb, 2 * height / 3);
        Shape shape = flat
                ? Shape.capsule(FLAT_RADII * radius, 2 * height)
                : Shape.capsule(Math.min(RADII * radius, height / 6), height / 3);
        probe = new Probe(collision, shape, false);
        roomy = Shape.capsule(shape.radius() + 2 * probe.skin(), 2 * (shape.halfHeight() + 2 * probe.skin()));
    }

    /** Returns the free places for the core's centre after a move to a reported position, the likeliest first. */
    List<Vec3> places(Probe solids, Vec3 reported, Vec3 move) {
        return places(solids, reported, move, Double.POSITIVE_INFINITY);
    }

    /** As {@link #places}, but gives places above a height only if there are no others. */
    List<Vec3> placesBelow(double highest, Probe solids, Vec3 reported, Vec3 move) {
        double headroom = highest - reported.dot(up);
        List<Vec3> low = headroom >= 0 && headroom < highestLift ? places(solids, reported, move, headroom) : List.of();
        return low.isEmpty() ? places(solids, reported, move) : low;
    }

    private List<Vec3> places(Probe solids, Vec3 reported, Vec3 move, double headroom) {
        Vec3 raised = headroom < lift ? reported.plus(up.times(headroom)) : usualPlace(reported);
        Probe roomySolids = solids.withShape(roomy);
        if (roomySolids.overlap(raised) == null) {
            return List.of(raised);
        }
        if (flat) {
            return solids.overlap(raised) == null ? List.of(raised) : List.of();
        }
        return Stream.of(
                        solids.overlap(raised) == null ? raised : null,
                        solids.overlap(reported) == null ? reported : null,
                        overStep(roomySolids, reported, move, headroom))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The lowest free place above feet that are at a step or in one. Feet may walk into a step, but not fall into it. */
    private @Nullable Vec3 overStep(Probe solids, Vec3 feet, Vec3 move, double headroom) {
        boolean falls = -move.dot(up) > STEEPEST * move.without(up).length();
        double deepest = falls ? lift / 3 : DEEPEST * climb;
        for (int trial = 1; trial <= STEP_TRIALS; trial++) {
            double rise = lift + (highestLift - lift) * trial / STEP_TRIALS;
            Vec3 centre = feet.plus(up.times(rise));
            if (rise <= headroom && solids.overlap(centre) == null) {
                Hit ground = solids.collision().groundBelow(centre, rise + lift);
                return ground != null && rise - ground.distance() <= deepest ? centre : null;
            }
        }
        return null;
    }

    /** Returns the nearest free place to a position that the game has chosen, which may be inside a solid. */
    Vec3 near(Vec3 position) {
        Vec3 usual = usualPlace(position);
        Probe solids = probe.ignoringOverlapsAt(usual);
        List<Vec3> places = flat ? List.of() : places(solids, position, Vec3.ZERO);
        Vec3 centre = places.isEmpty() ? Depenetration.from(solids, usual, flat) : places.get(0);
        return centre == null ? usual : centre;
    }

    /** Whether a position is under the ground of a 2D map. The core ignores height there, so it cannot tell. */
    boolean isUnderground(Vec3 reported) {
        return flat && reported.dot(up) < -lift && probe.collision().groundBelow(usualPlace(reported), 0) != null;
    }

    /** Lowers a centre on to any floor close below, so that reports of feet and of centres get the same height. */
    Vec3 lowered(Probe solids, Vec3 centre) {
        Vec3 drop = up.times(-2.5 * lift);
        return flat || solids.sweep(centre, drop) == null ? centre : solids.advance(centre, drop);
    }

    private Vec3 usualPlace(Vec3 reported) {
        return flat ? reported.without(up) : reported.plus(up.times(lift));
    }
}
