package citadel.spatial.internal.body;

import citadel.map.Layers;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.collision.LevelCollision;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a player's core is in relation to one moving obstacle or solid actor. The client saw that solid some unknown
 * time ago, so there is one view for each of several delays, in the solid's own upright frame. A view is possible if a
 * line that misses the solid leads to it from a view that was possible at the last report. A client may therefore change
 * its delay freely, but no choice of delays takes it through the solid. Immutable.
 */
final class SolidTrack {
    /** The time between two views, in seconds, unless that would need more views than a long has bits. */
    private static final double SPACING = 0.05;

    /** How much of a corner the line between two reports may cut, in radii of the core. */
    private static final double CORNER = 1.5;

    /** A solid that has gone faster than this has been teleported. In metres a second. */
    private static final double FASTEST = 40;

    /** Bounds the work for a long move past a solid that turns. */
    private static final int MAX_PIECES = 8;

    private static final long ALL_VIEWS = -1;

    record Speeds(double inPlan, double rise, double fall) {
        static final Speeds NONE = new Speeds(0, 0, 0);
    }

    /** The obstacle's id, or the negative of the actor's. */
    final long id;

    /** The seconds between two views. View 0 is the present. */
    final double spacing;

    private final LevelCollision collision;
    private final UpAxis up;
    private final Shape core;
    private final Vec3 centre;
    /** Where the solid was in each view. */
    private final Obstacle[] poses;
    /** The core's centre in each view. */
    private final Vec3[] views;
    /** Half the solid's size, in its upright frame. */
    private final Vec3 half;

    /** One bit for each view. */
    private long possible;

    private SolidTrack(LevelCollision collision, long id, Shape core, double lag, Vec3 centre) {
        this.collision = collision;
        this.id = id;
        this.core = core;
        this.centre = centre;
        up = collision.frame().up();
        int gaps = (int) Math.min(Long.SIZE - 2, Math.ceil(lag / SPACING));
        spacing = gaps == 0 ? SPACING : lag / gaps;
        poses = new Obstacle[gaps + 1];
        views = new Vec3[gaps + 1];
        for (int view = 0; view <= gaps; view++) {
            poses[view] = Objects.requireNonNull(collision.obstacleAgo(id, view * spacing));
            views[view] = local(view, centre);
        }
        half = halfSize(poses[0], up);
    }

    /**
     * Follows a move of the core. Returns null if it goes into or through the solid in every view.
     *
     * @param last the track of the last report, if the solid was near then
     */
    static @Nullable SolidTrack follow(
            LevelCollision collision, long id, double lag, @Nullable SolidTrack last, CoreMove move) {
        SolidTrack next = new SolidTrack(collision, id, move.core(), lag, move.to());
        double corner = Math.min(
                move.from().distanceTo(move.to()) / 3, CORNER * move.core().radius());
        if (last == null || last.views.length != next.views.length) {
            next.allowOwnMove(move.from(), next.viewsOnPresentSide(move, ALL_VIEWS), corner);
        } else {
            next.continueFrom(last, corner);
            if (next.possible == 0 && !(move.pushed() && next.isObstacle())) {
                // The solid has jumped, or has walked over the player. Only the player's own move counts.
                next.allowOwnMove(move.from(), next.viewsOnPresentSide(move, last.possible), corner);
            }
        }
        return next.possible == 0 ? null : next;
    }

    /** Whether a line of the core meets the solid in any view. */
    static boolean everMeets(LevelCollision collision, long id, Shape core, double lag, Vec3 from, Vec3 to) {
        SolidTrack track = new SolidTrack(collision, id, core, lag, to);
        return IntStream.range(0, track.views.length)
                .anyMatch(view -> track.crosses(track.local(view, from), track.views[view], 0));
    }

    /**
     * The views in which a move starts on the side of the solid that the player is on now.
     *
     * @param ifInside the result for a player who is inside it
     */
    private long viewsOnPresentSide(CoreMove move, long ifInside) {
        Vec3 present = local(0, move.present());
        if (isInside(present)) {
            return ifInside;
        }
        long found = 0;
        for (int view = 0; view < views.length; view++) {
            Vec3 seen = local(view, move.from());
            found |= isInside(seen) || crosses(present, seen, 0) ? 0 : 1L << view;
        }
        return found;
    }

    private void continueFrom(SolidTrack last, double corner) {
        for (int view = 0; view < views.length; view++) {
            if (isInside(views[view])) {
                continue;
            }
            // The same delay as before nearly always works, so it comes first.
            for (int tried = 0; tried < views.length && !isPossible(view); tried++) {
                int before = (view + tried) % views.length;
                if (last.isPossible(before)
                        && !isInside(last.views[before])
                        && !crosses(last.views[before], views[view], corner)
                        && !crossesWhileTurning(last, before, view, corner)) {
                    possible |= 1L << view;
                }
            }
        }
    }

    /** A straight move is a curve to a solid that turns, and the line between its ends could go round that solid. */
    private boolean crossesWhileTurning(SolidTrack last, int before, int view, double corner) {
        Obstacle first = last.poses[before];
        double turn = poses[view].yaw() - first.yaw();
        Vec3 start = last.views[before];
        // How far the curve is from the line. It falls with the square of the number of pieces.
        double bulge = Math.abs(turn) * (last.centre.distanceTo(centre) / 4 + Math.abs(turn) * start.length() / 8);
        int pieces = (int) Math.min(MAX_PIECES, Math.ceil(Math.sqrt(bulge / core.radius())));
        for (int piece = 1; piece <= pieces && pieces > 1; piece++) {
            double share = (double) piece / pieces;
            Obstacle pose = first.at(first.center().lerp(poses[view].center(), share), first.yaw() + share * turn);
            Vec3 end = local(pose, last.centre.lerp(centre, share));
            if (crosses(start, end, corner)) {
                return true;
            }
            start = end;
        }
        return false;
    }

    /**
     * A player can leave an obstacle that it is inside in any direction. It leaves an actor only outwards, or it could walk
     * through any that comes towards it. But one that has stopped on it must not trap it in a corner.
     */
    private void allowOwnMove(Vec3 from, long candidates, double corner) {
        boolean anyWay = isObstacle() || hasStoodOn(from);
        long fromInside = 0;
        boolean anyOutside = false;
        for (int view = 0; view < views.length; view++) {
            if ((candidates & 1L << view) == 0) {
                continue;
            }
            Vec3 start = local(view, from);
            Vec3 end = views[view];
            if (!isInside(start)) {
                anyOutside = true;
                possible |= isInside(end) || crosses(start, end, corner) ? 0 : 1L << view;
            } else if (anyWay || leadsOut(start, end)) {
                fromInside |= 1L << view;
            }
        }
        possible |= anyOutside && isObstacle() ? 0 : fromInside;
    }

    private boolean hasStoodOn(Vec3 point) {
        return IntStream.range(0, poses.length)
                .allMatch(view -> isInside(local(view, point))
                        && poses[view].center().distanceTo(poses[0].center()) < core.radius());
    }

    /** From the middle of an actor, every way leads out. */
    private boolean leadsOut(Vec3 start, Vec3 end) {
        return Math.hypot(start.x(), start.z()) < core.radius()
                || start.x() * (end.x() - start.x()) + start.z() * (end.z() - start.z()) >= 0;
    }

    boolean isObstacle() {
        return id > 0;
    }

    int viewCount() {
        return views.length;
    }

    boolean isPossible(int view) {
        return (possible & 1L << view) != 0;
    }

    /** The height of the solid's top in a view. */
    double top(int view) {
        return up.heightOf(poses[view].center()) + half.y();
    }

    /** Whether a view is possible, and has the core above the solid or no further than this beyond its edge. */
    boolean isOver(int view, double rim) {
        return isPossible(view) && views[view].y() > half.y() - sinking() && planDistance(views[view]) <= rim;
    }

    /** Whether the solid as it is now stands between a point and the side that the player is on. */
    boolean separates(Vec3 point) {
        return crosses(views[firstPossible()], local(0, point), CORNER * core.radius());
    }

    /** The possible view with the least delay. */
    int firstPossible() {
        return Long.numberOfTrailingZeros(possible);
    }

    /** Where the point that a view has fixed to the solid is now. */
    Vec3 carry(int view, Vec3 point) {
        return poses[view].carry(point, poses[0], up);
    }

    /** The solid's highest speeds at a point, over all the views. */
    Speeds highestSpeeds(Vec3 point) {
        double inPlan = 0;
        double rise = 0;
        double fall = 0;
        for (int view = 1; view < poses.length; view++) {
            Vec3 velocity =
                    poses[view].carry(point, poses[view - 1], up).minus(point).times(1 / spacing);
            if (velocity.length() <= FASTEST * collision.frame().unitsPerMeter()) {
                inPlan = Math.max(inPlan, velocity.without(up.direction()).length());
                rise = Math.max(rise, up.heightOf(velocity));
                fall = Math.max(fall, -up.heightOf(velocity));
            }
        }
        return new Speeds(inPlan, rise, fall);
    }

    private Vec3 local(int view, Vec3 point) {
        return local(poses[view], point);
    }

    private Vec3 local(Obstacle pose, Vec3 point) {
        Vec3 offset = point.minus(pose.center());
        Vec3 upright = up.upright(pose.yaw() == 0 ? offset : Obstacle.turned(offset, -pose.yaw(), up));
        if (isObstacle() || !collision.isFlat()) {
            return upright;
        }
        // On a 2D map a player chooses its own height, so that does not count. On a layered grid, levels are apart.
        long level = Math.round(pose.center().y() - halfSize(pose, up).y());
        boolean apart = collision.map().layers() != null
                && level != Math.round(point.y())
                && level != Layers.JOIN
                && point.y() != Layers.JOIN;
        return new Vec3(
                upright.x(), apart ? Float.MAX_VALUE : -halfSize(pose, up).y(), upright.z());
    }

    private static Vec3 halfSize(Obstacle solid, UpAxis up) {
        if (solid instanceof Obstacle.Cylinder cylinder) {
            return new Vec3(cylinder.radius(), cylinder.height() / 2, cylinder.radius());
        }
        return up.upright(((Obstacle.Box) solid).size()).times(0.5);
    }

    private double planDistance(Vec3 point) {
        if (poses[0] instanceof Obstacle.Cylinder) {
            return Math.max(0, Math.sqrt(point.x() * point.x() + point.z() * point.z()) - half.x());
        }
        double x = Math.max(0, Math.abs(point.x()) - half.x());
        double z = Math.max(0, Math.abs(point.z()) - half.z());
        return Math.sqrt(x * x + z * z);
    }

    /** How far the core's centre may be below the top. As on the map, feet may be a step deep. */
    private double sinking() {
        return Math.min(collision.agent().climb(), 1.4 * core.halfHeight()) - core.halfHeight();
    }

    private boolean isInside(Vec3 point) {
        return point.y() < half.y() - sinking()
                && point.y() > -half.y() - core.halfHeight()
                && planDistance(point) < core.radius();
    }

    /** Clips the line to the solid's heights, and tests the rest in plan against the solid without its corners. */
    private boolean crosses(Vec3 start, Vec3 end, double corner) {
        double[] span = {0, 1};
        if (!clip(span, start.y(), end.y(), -half.y() - core.halfHeight(), half.y() - sinking())) {
            return false;
        }
        if (poses[0] instanceof Obstacle.Cylinder) {
            double dx = end.x() - start.x();
            double dz = end.z() - start.z();
            double nearest = dx == 0 && dz == 0 ? 0 : -(start.x() * dx + start.z() * dz) / (dx * dx + dz * dz);
            Vec3 point = start.lerp(end, Math.max(span[0], Math.min(nearest, span[1])));
            double reach = Math.max(0, half.x() - corner) + core.radius();
            return point.x() * point.x() + point.z() * point.z() < reach * reach;
        }
        // A core that is beside a corner is nearer than its radius along both axes.
        double x = Math.max(0, half.x() - corner) + 0.7 * core.radius();
        double z = Math.max(0, half.z() - corner) + 0.7 * core.radius();
        return clip(span, start.x(), end.x(), -x, x) && clip(span, start.z(), end.z(), -z, z);
    }

    /** Narrows a span of a line to where one coordinate is between two bounds. Returns whether any is left. */
    private static boolean clip(double[] span, double start, double end, double low, double high) {
        if (start == end) {
            return start > low && start < high;
        }
        double one = (low - start) / (end - start);
        double other = (high - start) / (end - start);
        span[0] = Math.max(span[0], Math.min(one, other));
        span[1] = Math.min(span[1], Math.max(one, other));
        return span[0] < span[1];
    }
}
