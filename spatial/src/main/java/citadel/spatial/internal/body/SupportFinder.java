package citadel.spatial.internal.body;

import citadel.map.Agent;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import org.jspecify.annotations.Nullable;

/**
 * Finds the highest ground under a player's axis or its rim, in map units. It looks from the {@link CoreCapsule}'s
 * centre, which is on the right side of every wall. A ray down the axis usually settles it. Otherwise spheres are
 * dropped, which find corners and the tops of fences, and a ring of rays finds what a wall hid from the spheres.
 */
final class SupportFinder {
    /** How far beyond an edge a player's axis may be, in radii. A client's capsule may be wider, or be a box. */
    static final double RIM = 1.75;

    /** How much steeper than the agent's slope the ground may be, in degrees. */
    private static final double SLOPE_MARGIN = 2;

    /** A face whose normal has less than this upwards is a wall. */
    private static final double LEAST_RISE = 0.05;

    private static final int RAYS = 8;

    private final LevelCollision solids;
    private final Vec3 up;
    private final double radius;
    private final double leastUp;
    private final Vec3 centre;
    private final double lowest;
    private final double highest;

    /** Ground counts between two heights, and no higher than the centre. */
    SupportFinder(LevelCollision solids, double radius, Vec3 centre, double lowest, double highest) {
        this.solids = solids;
        this.radius = radius;
        this.centre = centre;
        this.lowest = lowest;
        up = solids.frame().up().direction();
        this.highest = Math.min(highest, centre.dot(up));
        leastUp = leastUp(solids.agent());
    }

    /** The least upward part of the normal of ground that a player can stand on. */
    static double leastUp(Agent agent) {
        return Math.cos(Math.toRadians(Math.min(agent.slope() + SLOPE_MARGIN, 89)));
    }

    /**
     * @param below the first surface straight below the centre, if any
     * @param feet ground under the axis that is this high ends the search
     */
    @Nullable
    Support find(@Nullable Hit below, double feet) {
        Support best = of(below);
        if (best != null && best.firm() && best.height() >= feet) {
            return best;
        }
        ShapeContact wide = drop(RIM * radius);
        if (wide == null) {
            return best;
        }
        if (best != null
                && best.firm()
                && wide.point().dot(up) <= best.height() + radius / 100
                && wide.fraction() > 0) {
            return best;
        }
        Support rim = of(wide);
        if (rim == null) {
            rim = Support.better(of(drop(0.9 * radius)), onRing());
        }
        return Support.better(best, rim);
    }

    private @Nullable ShapeContact drop(double size) {
        return new Probe(solids, Shape.capsule(size, 0), false)
                .sweep(centre.plus(up.times(size)), up.times(lowest - centre.dot(up) - 2 * size));
    }

    private @Nullable Support onRing() {
        Vec3 across = new Vec3(RIM * radius, 0, 0);
        Vec3 along = up.cross(across);
        Support best = null;
        for (int ray = 0; ray < RAYS; ray++) {
            double angle = 2 * Math.PI * ray / RAYS;
            Vec3 way = across.times(Math.cos(angle)).plus(along.times(Math.sin(angle)));
            Hit side = solids.raycast(centre, way);
            Vec3 from = centre.plus(side == null ? way : way.capped(0.9 * side.distance()));
            Hit hit = solids.groundBelow(from, centre.dot(up) - lowest);
            Support found = of(hit);
            if (hit != null && found != null && (!found.firm() || isLedge(hit.point()))) {
                best = Support.better(best, found);
            }
        }
        return best;
    }

    private @Nullable Support of(@Nullable Hit hit) {
        if (hit == null || hit.point().dot(up) < lowest || hit.normal().dot(up) < LEAST_RISE) {
            return null;
        }
        double height = hit.point().dot(up);
        return new Support(height, hit.normal().dot(up) >= leastUp && height <= highest);
    }

    private @Nullable Support of(@Nullable ShapeContact contact) {
        if (contact == null) {
            return null;
        }
        double height = contact.point().dot(up);
        return height >= lowest && height <= highest && isLedge(contact.point()) ? new Support(height, true) : null;
    }

    /**
     * Whether a small ball could rest just above a point, in sight of the player. It cannot on a steep slope, nor at a
     * seam of a wall, such as that between two stacked blocks.
     */
    private boolean isLedge(Vec3 point) {
        double size = radius / 4;
        Vec3 ball = point.plus(up.times(1.01 * size / Math.max(leastUp, 0.2)));
        return !solids.sphereOverlap(ball, size) && solids.lineOfSight(centre, ball);
    }
}
