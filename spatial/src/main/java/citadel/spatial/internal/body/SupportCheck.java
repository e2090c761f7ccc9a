package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.movement.MoveLimits;
import org.jspecify.annotations.Nullable;

/**
 * Checks that something holds one player up, or else that it stays under the {@link Arc} of a jump from its last {@link
 * Support}. Lengths are in map units, and times in seconds.
 *
 * <p>The arc starts from the height of the ground, and not from the reported point, so leniencies do not add up from one
 * jump to the next. It also caps the {@link CoreCapsule} and the next ground, whichever point the client reports.
 */
final class SupportCheck {
    /** How long after walking off an edge a player may still jump. */
    private static final double LATE_JUMP = 0.2;

    // In player heights.
    /** A client's frames add a little to its jump, and its controller keeps it just above the ground. */
    private static final double MARGIN = 1.0 / 12;
    /** How far a falling player may rise again, as when it stands up from a crouch. */
    private static final double REBOUND = 0.25;
    /** How fast a jump's base sinks to lower ground, in a second. The player may be jumping from the step that it has left. */
    private static final double SINKING = 1.0 / 6;

    /** Bounds the work for a long move. */
    private static final int MAX_SAMPLES = 16;

    /**
     * One reported move.
     *
     * @param from the core's centre before it, and {@code to} after
     * @param before the reported height before it
     * @param solids the solids that have stood still
     */
    record Move(Vec3 from, Vec3 to, double before, Vec3 reported, LevelCollision solids) {}

    private final ClimbingAids aids;
    private final ReportedPoint point;
    private final Vec3 up;
    private final double step;
    private final double agentHeight;
    /** Below this there is nothing left to fall on to. */
    private final double bottom;

    private final Boost boost = new Boost();
    private MoveLimits limits;
    private Flight flight;
    private @Nullable Support standing;
    /** Whether the server has put the player on the ground, and its client has not yet reported from there. */
    private boolean dropped;

    private double now;
    /** The earliest that it can be on the client's clock, less the time for a late jump. */
    private double time;

    SupportCheck(LevelCollision collision, ClimbingAids aids, ReportedPoint point, MoveLimits limits) {
        this.aids = aids;
        this.point = point;
        this.limits = limits;
        up = aids.up();
        step = CoreCapsule.DEEPEST * collision.agent().climb();
        agentHeight = collision.agent().height();
        bottom = collision.map().bounds().min().dot(up) - 10 * agentHeight;
        flight = Flight.from(0, limits, 0);
    }

    void setLimits(MoveLimits limits) {
        this.limits = limits;
    }

    /** Null if the player is in the air. */
    @Nullable
    Support standing() {
        return standing;
    }

    /**
     * Call this before the other methods.
     *
     * @param delay how much later than usual a report may be
     */
    void setTime(double now, double delay) {
        this.now = now;
        time = now - delay - LATE_JUMP;
        if (standing != null) {
            // The player may have stood there until just now.
            flight = standing.firm()
                    ? Flight.from(flight.base(), limits, now)
                    : flight.restingAt(flight.arc().apex(), now);
        }
    }

    /** Starts afresh where the game has put the player. It may jump from there, even in the air. */
    void startAt(LevelCollision solids, Vec3 centre, Vec3 position) {
        double feet = position.dot(up) - lift();
        standing = find(solids, centre, position, below(solids, centre, position), Double.POSITIVE_INFINITY);
        flight = Flight.from(standing == null ? feet : Math.max(feet, standing.height()), limits, now);
        dropped = false;
        boost.clear();
    }

    /** Looks again at what holds up a player who has not moved by itself. */
    void lookAgain(LevelCollision solids, Vec3 centre, Vec3 position) {
        standing = find(solids, centre, position, below(solids, centre, position), Double.POSITIVE_INFINITY);
        if (standing != null && standing.firm()) {
            flight = Flight.from(standing.height(), limits, now);
        }
    }

    /** Call this when the server has moved the player down. With nothing under it, its fall starts again from rest. */
    void dropTo(LevelCollision solids, Vec3 centre, Vec3 position, boolean landed) {
        flight = flight.restingAt(position.dot(up) - lift(), now + limits.lag());
        lookAgain(solids, centre, position);
        dropped = standing != null;
        if (standing == null && landed) {
            standing = new Support(flight.base(), false, false);
        }
    }

    void impulse(double rise) {
        if (rise > 0) {
            boost.impulse(rise, ceiling(flight) - MARGIN * limits.height(), limits, now);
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
        return ceiling(flight) + step;
    }

    /**
     * How far above the ground a reported point counts as held up. The legs of a path are up to half the agent's height
     * from the ground, and a hop may touch it between two reports.
     */
    double clearance() {
        double hop = Flight.jumpSpeed(limits) * TimeAllowance.REPORT_PERIOD;
        return Math.max(agentHeight / 2, hop) + (lift() == 0 ? 0 : limits.height() / 2);
    }

    /**
     * Returns whether the move is allowed, and if so takes it.
     *
     * @param platform the support of a moving solid at the end of the move, if any
     * @param rise the upward speed of that solid
     * @param elapsed the time since the last report
     */
    boolean accept(Move move, @Nullable Support platform, double rise, double elapsed) {
        double height = move.reported.dot(up);
        Hit below = below(move.solids, move.to, move.reported);
        Flight next = flight;
        Support support = null;
        if (allows(next, move)) {
            support = Support.better(platform, find(move.solids, move.to, move.reported, below, highestGround()));
        }
        if (support == null || !support.firm()) {
            if (dropped && support == null) {
                return false;
            }
            next = afterTouches(move);
            if (allows(next, move) && !allows(flight, move)) {
                support = find(move.solids, move.to, move.reported, below, ceiling(next) + step);
            }
        }
        if (support == null && (!allows(next, move) || risesAgain(next, height))) {
            support = aids.onLink(move.reported, limits.radius() + ReportedPoint.HIGHEST_CENTRE * limits.height());
            if (support != null && !support.firm() && height <= move.before) {
                next = next.restingAt(height, now);
            } else if (support == null || !support.firm()) {
                support = null;
                next = afterAirJumps(next, move);
                if (next == null) {
                    return false;
                }
            }
        }
        take(next, support, move, elapsed);
        if (support != null && support.firm()) {
            boost.standOn(flight.base(), platform == null ? 0 : rise, limits, now, time);
        }
        double gap = below == null || below.obstacle() != 0
                ? Double.NaN
                : height - below.point().dot(up);
        point.learn(gap / limits.height(), !move.from.equals(move.to));
        return true;
    }

    private void take(Flight next, @Nullable Support support, Move move, double elapsed) {
        double height = move.reported.dot(up);
        if (support != null && support.firm()) {
            double sunk = next.base() - SINKING * limits.height() * Math.min(elapsed, TimeAllowance.REPORT_PERIOD);
            double held = Math.min(sunk, height + REBOUND * limits.height());
            flight = Flight.from(Math.max(support.height(), held), limits, now);
        } else if (support != null || height <= bottom) {
            flight = next.restingAt(Math.min(next.arc().at(time), height + limits.jump()), now);
        } else if (height < move.before && time > next.startedAt()) {
            // A fast fall must not save up time for hovering.
            double spare = next.arc().at(time) - height - next.arc().finalSpeed() * (limits.lag() + 1);
            flight = next.fallenTo(height, Math.max(0, spare));
        } else {
            flight = next;
        }
        standing = support;
        dropped = false;
    }

    /** Takes off again from any ground that the move passes over, since the player may have touched it. */
    private Flight afterTouches(Move move) {
        double run = move.to.minus(move.from).without(up).length();
        int samples = (int) Math.min(MAX_SAMPLES, Math.ceil(run / (SupportFinder.RIM * limits.radius())));
        Vec3 above = up.times(move.to.minus(move.reported).dot(up));
        Flight next = flight;
        Vec3 reached = move.from;
        for (int sample = 1; sample < samples; sample++) {
            Vec3 centre = move.from.lerp(move.to, (double) sample / samples);
            Vec3 position = centre.minus(above);
            if (centre.dot(up) > highestCore(next)) {
                break;
            }
            Support support =
                    find(move.solids, centre, position, below(move.solids, centre, position), ceiling(next) + step);
            if (support != null && support.firm() && move.solids.lineOfSight(reached, centre)) {
                double base = Math.max(support.height(), Math.min(next.base(), position.dot(up)));
                next = Flight.from(base, limits, now);
                reached = centre;
            }
        }
        return next;
    }

    /** Spends as few air jumps as explain the move, each from the highest point that it can have had. */
    private @Nullable Flight afterAirJumps(Flight before, Move move) {
        double height = move.reported.dot(up);
        Flight next = before;
        while (next.airJumps() < limits.airJumps()) {
            next = next.afterAirJump(Math.min(height, ceiling(next) - MARGIN * limits.height()), limits, now);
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

    private boolean risesAgain(Flight candidate, double height) {
        return height > candidate.lowest() + REBOUND * limits.height() && height > boost.at(time) + lift();
    }

    private double ceiling(Flight candidate) {
        return Math.max(candidate.arc().at(time), boost.at(time)) + MARGIN * limits.height();
    }

    private double highestCore(Flight candidate) {
        return ceiling(candidate) + ReportedPoint.HIGHEST_CENTRE * limits.height();
    }

    private double lift() {
        return point.highestLift(limits.height());
    }

    private @Nullable Hit below(LevelCollision solids, Vec3 centre, Vec3 position) {
        return solids.groundBelow(centre, centre.minus(position).dot(up) + clearance() + limits.height() / 2);
    }

    private @Nullable Support find(
            LevelCollision solids, Vec3 centre, Vec3 position, @Nullable Hit below, double highest) {
        double height = position.dot(up);
        Support ground = new SupportFinder(solids, limits.radius(), centre, height - clearance(), highest)
                .find(below, height - MARGIN * limits.height() / 2);
        double under = lift() + MARGIN * limits.height();
        Support aid = aids.inVolume(position, SupportFinder.RIM * limits.radius(), under, limits.height());
        return Support.better(ground, aid == null ? null : new Support(Math.min(aid.height(), highest), true, true));
    }
}
