package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.MarkerIndex;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.movement.MoveLimits;
import org.jspecify.annotations.Nullable;

/**
 * Checks that something holds one player up, or else that it stays under its ceiling. Lengths are in map units, and
 * times in seconds.
 *
 * <p>Each firm {@link Support} starts a new {@link Flight}, whose {@link Arc} is the highest jump from there. The
 * ceiling is that arc, or the {@link Boost} of an impulse or a lift if that is higher. An arc starts from the height of
 * the ground, and not from the reported point, so margins do not add up from one jump to the next. The ceiling also caps
 * the {@link CoreCapsule} and the next ground, whichever point of its body the client reports.
 */
final class SupportCheck {
    // In player heights.
    /** A client's frames add a little to its jump, and its controller keeps it just above the ground. */
    private static final double MARGIN = 1.0 / 12;
    /** How far a falling player may rise again, as when it stands up from a crouch. */
    private static final double REBOUND = 0.25;

    /** A player who stays in one place for this long is not in a hop, nor on its way along a path. */
    private static final double STILL_SECONDS = 1;

    /** Bounds the work for a long move. */
    private static final int MAX_SAMPLES = 16;

    /**
     * One reported move.
     *
     * @param from the core's centre before it, and {@code to} after
     * @param before the reported height before it
     * @param solids the solids that have stood still
     * @param travelTime what it takes at the speed limit
     * @param elapsed the time since the last report
     */
    record Move(
            Vec3 from,
            Vec3 to,
            double before,
            Vec3 reported,
            LevelCollision solids,
            double travelTime,
            double elapsed) {}

    private final LevelCollision collision;
    private final LaddersAndWater laddersAndWater;
    private final ReportedPoint point;
    private final Vec3 up;
    /** Below this there is nothing left to fall on to. */
    private final double bottom;

    private final Boost boost = new Boost();
    private final RecentGround recentGround = new RecentGround();
    private MoveLimits limits;
    private Flight flight;
    /** Null if the player is in the air. */
    private @Nullable Support standing;
    /** Whether the server has put the player on the ground, and its client has not yet reported from there. */
    private boolean dropped;

    /** The player has been within a radius of this place since {@link #stillSince}. */
    private Vec3 stillAt = Vec3.ZERO;

    private double stillSince;
    private double now;
    /** The earliest that a report which arrives now can have been made. */
    private double sentAt;

    SupportCheck(LevelCollision collision, MarkerIndex markers, ReportedPoint point, MoveLimits limits) {
        this.collision = collision;
        this.point = point;
        this.limits = limits;
        up = collision.frame().up().direction();
        laddersAndWater = new LaddersAndWater(up, markers);
        bottom = collision.map().bounds().min().dot(up) - 10 * collision.agent().height();
        flight = Flight.from(0, limits, 0);
    }

    void setLimits(MoveLimits limits) {
        this.limits = limits;
    }

    boolean isHeld() {
        return standing != null;
    }

    /**
     * Call this before the other methods.
     *
     * @param delay how much later than usual a report may be
     */
    void setTime(double now, double delay) {
        this.now = now;
        sentAt = now - delay;
        if (standing != null) {
            // The player may have stood there until just now.
            flight = standing.firm()
                    ? Flight.from(flight.base(), limits, now)
                    : flight.restingAt(flight.arc().apex(), now);
        }
    }

    /** Starts afresh where the game has put the player. It may jump from there, even in the air. */
    void startAt(Vec3 centre, Vec3 position) {
        stillAt = position;
        stillSince = now;
        double feet = position.dot(up) - lift();
        standing = find(centre, position);
        restartFrom(standing == null ? feet : Math.max(feet, standing.height()));
        dropped = false;
        boost.clear();
    }

    /** Call this when the server has carried or walked the player to another place. */
    void movedTo(Vec3 centre, Vec3 position) {
        noteStillness(position);
        standing = find(centre, position);
        if (standing != null && standing.firm()) {
            restartFrom(standing.height());
        }
    }

    /** Notices if what held a silent player has gone. */
    void lookAgain(Vec3 centre, Vec3 position) {
        if (find(centre, position) == null) {
            standing = null;
        }
    }

    /**
     * Call this when the server has moved the player down. With nothing under it, its fall starts again from rest.
     *
     * @param landed whether a solid has stopped it
     */
    void droppedTo(Vec3 centre, Vec3 position, boolean landed) {
        // The margin is taken off, or a player that is caught on a wall would gain it again at each drop.
        flight = flight.restingAt(position.dot(up) - lift() - (landed ? margin() : 0), now + limits.lag());
        movedTo(centre, position);
        dropped = standing != null;
        if (standing == null && landed) {
            standing = new Support(flight.base(), false);
        }
    }

    void impulse(double rise) {
        if (rise > 0) {
            double ground = standing != null && standing.firm() ? flight.base() : Double.POSITIVE_INFINITY;
            boost.impulse(rise, ceiling(flight) - margin(), ground, limits, now);
            dropped = false;
        }
    }

    /** Whether a player that is still at this height should have fallen by now. */
    boolean isOverdue(double height) {
        return standing == null && height > bottom && height > ceiling(flight) + lift();
    }

    /** The highest that the core's centre can be. */
    double highestCore() {
        return highestCore(flight);
    }

    /** The highest ground that the player can get on to. */
    double highestGround() {
        return highestGround(flight);
    }

    /**
     * How far above the ground the reported point of a moving player counts as held up. The legs of a path are up to half the agent's height
     * from the ground, and a hop may touch it between two reports.
     */
    double clearance() {
        double hop = Flight.jumpSpeed(limits) * TimeAllowance.REPORT_PERIOD;
        return Math.max(collision.agent().height() / 2, hop) + (lift() == 0 ? 0 : limits.height() / 2);
    }

    /** The lowest ground that holds a player at a reported position. One that keeps still must be within a step of it. */
    double lowestGround(Vec3 position) {
        boolean still = sentAt - stillSince > STILL_SECONDS && position.distanceTo(stillAt) <= limits.radius();
        double step = Math.max(collision.agent().climb(), 2 * margin()) + lift();
        return position.dot(up) - (still ? Math.min(step, clearance()) : clearance());
    }

    /** Returns whether the move is allowed, and if so takes it. */
    boolean accept(Move move, PlatformContact platform) {
        double height = move.reported.dot(up);
        Hit below = below(move.solids, move.to, move.reported);
        Flight direct = flight.afterTravel(move.travelTime);
        Flight next = direct;
        Support support = null;
        if (allows(direct, move)) {
            Support ground = find(move.solids, move.to, move.reported, below, highestGround(direct));
            support = Support.better(platform.support(), ground);
        }
        if (support == null && dropped) {
            return false;
        }
        if (support == null || !support.firm()) {
            next = afterTouches(move);
            if (allows(next, move) && !allows(direct, move)) {
                support = find(move.solids, move.to, move.reported, below, highestGround(next));
            }
        }
        if (support == null && (!allows(next, move) || risesAgain(next, height))) {
            next = afterAirJumps(next, move);
            if (next == null) {
                return false;
            }
        }
        take(next, support, move);
        if (support != null && support.firm()) {
            boost.standOn(flight.base(), platform.rise(), limits, now, sentAt);
        }
        if (below != null && below.obstacle() == 0) {
            point.learn(height - below.point().dot(up), move.from.distanceTo(move.to), limits.height());
        }
        return true;
    }

    private void take(Flight next, @Nullable Support support, Move move) {
        double height = move.reported.dot(up);
        // A silence may be the link's, and so does not show that time has passed for the client.
        recentGround.pass(Math.max(move.travelTime, Math.min(move.elapsed, TimeAllowance.REPORT_PERIOD)));
        if (support != null && support.firm()) {
            recentGround.add(support.height());
            flight = jumpFrom(support, height + REBOUND * limits.height());
        } else if (support != null || height <= bottom) {
            flight = next.restingAt(Math.min(next.highest(sentAt), height + limits.jump()), now);
        } else if (height < move.before && Flight.arcTime(sentAt) > next.startedAt()) {
            // A fast fall must not save up time for hovering.
            double spare = next.highest(sentAt) - height - next.arc().finalSpeed() * (limits.lag() + 1);
            flight = next.fallenTo(height, Math.max(0, spare));
        } else {
            flight = next;
        }
        standing = support;
        dropped = false;
        noteStillness(move.reported);
    }

    private void noteStillness(Vec3 position) {
        if (position.distanceTo(stillAt) > limits.radius()) {
            stillAt = position;
            stillSince = now;
        }
    }

    private void restartFrom(double height) {
        flight = Flight.from(height, limits, now);
        recentGround.reset(height);
    }

    /** A jump from a support, or from higher ground that the player has just left, up to a height. */
    private Flight jumpFrom(Support support, double highest) {
        return Flight.from(Math.max(support.height(), Math.min(recentGround.height(), highest)), limits, now);
    }

    /** The flight at the end of a move. It starts again from any ground on the way, since the player may have touched it. */
    private Flight afterTouches(Move move) {
        double run = move.to.minus(move.from).without(up).length();
        int samples = (int) Math.min(MAX_SAMPLES, Math.ceil(run / (SupportFinder.RIM * limits.radius())));
        Vec3 above = up.times(move.to.minus(move.reported).dot(up));
        Flight next = flight;
        // The share of the move at which that flight begins.
        double touchedAt = 0;
        for (int sample = 1; sample < samples; sample++) {
            double share = (double) sample / samples;
            Flight there = next.afterTravel((share - touchedAt) * move.travelTime);
            Vec3 centre = move.from.lerp(move.to, share);
            Vec3 position = centre.minus(above);
            if (centre.dot(up) > highestCore(there)) {
                break;
            }
            Hit below = below(move.solids, centre, position);
            Support support = find(move.solids, centre, position, below, highestGround(there));
            if (support != null
                    && support.firm()
                    && move.solids.lineOfSight(move.from.lerp(move.to, touchedAt), centre)) {
                next = jumpFrom(support, position.dot(up));
                touchedAt = share;
            }
        }
        return next.afterTravel((1 - touchedAt) * move.travelTime);
    }

    /** Spends as few air jumps as explain the move, each from the highest point that it can have had. */
    private @Nullable Flight afterAirJumps(Flight before, Move move) {
        double height = move.reported.dot(up);
        Flight next = before;
        while (next.airJumps() < limits.airJumps()) {
            next = next.afterAirJump(Math.min(height, ceiling(next) - margin()), limits, now);
            if (allows(next, move)) {
                return next;
            }
        }
        return null;
    }

    private boolean allows(Flight candidate, Move move) {
        double height = move.reported.dot(up);
        if (height <= bottom && height <= move.before) {
            return true;
        }
        return height <= ceiling(candidate) + lift()
                && (move.to.equals(move.from) || move.to.dot(up) <= highestCore(candidate) + 1e-6 * limits.height());
    }

    /** Whether a player who has begun to fall is on its way up again, with no boost to explain that. */
    private boolean risesAgain(Flight candidate, double height) {
        return height > candidate.lowest() + REBOUND * limits.height() && height > boost.highest(sentAt) + lift();
    }

    /** The highest that the feet can be. */
    private double ceiling(Flight candidate) {
        return Math.max(candidate.highest(sentAt), boost.highest(sentAt)) + margin();
    }

    private double highestCore(Flight candidate) {
        return ceiling(candidate) + ReportedPoint.HIGHEST_CENTRE * limits.height();
    }

    private double highestGround(Flight candidate) {
        return ceiling(candidate) + CoreCapsule.DEEPEST * collision.agent().climb();
    }

    private double margin() {
        return MARGIN * limits.height();
    }

    private double lift() {
        return point.highestLift(limits.height());
    }

    private @Nullable Hit below(LevelCollision solids, Vec3 centre, Vec3 position) {
        return solids.groundBelow(centre, centre.minus(position).dot(up) + clearance() + limits.height() / 2);
    }

    private @Nullable Support find(Vec3 centre, Vec3 position) {
        return find(collision, centre, position, below(collision, centre, position), Double.POSITIVE_INFINITY);
    }

    /** Nothing above {@code highest} is firm. */
    private @Nullable Support find(
            LevelCollision solids, Vec3 centre, Vec3 position, @Nullable Hit below, double highest) {
        Support ground = new SupportFinder(solids, limits.radius(), centre, lowestGround(position), highest)
                .find(below, position.dot(up) - margin() / 2);
        Support volume =
                laddersAndWater.at(position, SupportFinder.RIM * limits.radius(), lift() + margin(), limits.height());
        return Support.better(ground, volume == null ? null : new Support(Math.min(volume.height(), highest), true));
    }
}
