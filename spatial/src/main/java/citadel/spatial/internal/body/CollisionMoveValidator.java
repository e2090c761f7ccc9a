package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import citadel.spatial.rate.TokenBucket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the positions that one player reports against the level's solids, in the map's axes and units. They may be the
 * feet or the centre. Times are in seconds, on any clock that does not go back. It belongs to the room's thread.
 *
 * <p>A move is accepted if the player's {@link CoreCapsule} has a clear way from the last accepted position, straight or by a
 * short {@link SweepSearch}, and the {@link TimeAllowance} of time covers it. The limit is on speed in plan. Rising and falling
 * have limits of their own, which no jump or fall reaches. After a refusal, a position is also accepted if the player
 * could have walked there in the time since. On a 2D map the {@link GroundEdge} counts as a wall.
 *
 * <p>It does not check that anything holds the player up. Flying, hovering, high jumps and walking up steep slopes
 * therefore pass, and so does crossing a wall that is open above, except on a 2D map. It also does not check
 * acceleration, other actors, or squeezing through a gap that the core fits, which is about half the player's width and
 * a third of its height. A detour is charged as the straight line. It may hop a wall of up to two thirds of the
 * player's height, or go around the end of one. A move that strays further, as after a long loss of reports, is refused
 * once and then accepted as a walk.
 */
public final class CollisionMoveValidator implements MoveValidator {
    // In metres and seconds. Games use up to three times the Earth's gravity.
    private static final double GRAVITY = 30;
    private static final double JUMP_SPEED = 15;
    private static final double FASTEST_FALL = 300;
    /** How far a player who was at rest may have swerved, in addition to its own width. In metres. */
    private static final double SPRINT_START = 0.3;
    /** Reports that arrive closer together than this are assumed to have been sent this far apart. In seconds. */
    private static final double REPORT_PERIOD = 0.1;
    /** The work of placing a core that is stuck in the level, counted in sweeps. */
    private static final int ESCAPE_WORK = 300;

    private final LevelCollision collision;
    private final @Nullable Navigator navigator;
    private final Vec3 up;
    private final double meter;
    private final TimeAllowance inPlan = new TimeAllowance();
    private final TimeAllowance inHeight = new TimeAllowance();
    private final TokenBucket sweeps = new TokenBucket(3000, 9000);
    private final TokenBucket paths = new TokenBucket(4, 8);
    private MoveLimits limits;
    private CoreCapsule core;

    private Vec3 position;
    /** Where the core is. Null after a placement, until it is needed. */
    private @Nullable Vec3 centre;
    /** Whether the player was placed partly inside a solid, and has not yet got clear of it. */
    private boolean embedded;

    private double reportedAt;
    private double acceptedAt;
    /** When the player last reported a move that was not downwards. */
    private double levelAt;
    /** The time that the moves since then have cost. In a burst of reports it is more than the time that has passed. */
    private double fallCost;
    /** When the first move of the current run of refusals began, or NaN if the last move was accepted. */
    private double refusedSince = Double.NaN;
    /** The highest speed of the last few moves. */
    private double pace;

    /** Starts with the default limits. The navigator is null for a map that has no navmesh. */
    public CollisionMoveValidator(LevelCollision collision, @Nullable Navigator navigator, Vec3 position, double now) {
        this.collision = collision;
        this.navigator = navigator;
        this.up = collision.frame().up().direction();
        this.meter = collision.frame().unitsPerMeter();
        this.limits = MoveLimits.defaultFor(collision);
        this.core = new CoreCapsule(collision, limits.radius(), limits.height());
        this.position = position;
        this.reportedAt = now;
        this.acceptedAt = now;
        this.levelAt = now;
    }

    @Override
    public Vec3 position() {
        return position;
    }

    MoveLimits limits() {
        return limits;
    }

    @Override
    public boolean takesHeightFromClient() {
        return true;
    }

    @Override
    public void setLimits(MoveLimits limits) {
        if (limits.radius() != this.limits.radius() || limits.height() != this.limits.height()) {
            core = new CoreCapsule(collision, limits.radius(), limits.height());
            centre = null;
        }
        this.limits = limits;
    }

    @Override
    public Vec3 startFor(Vec3 wanted) {
        return new StartPlaces(collision, navigator, limits, 0).onGround(wanted);
    }

    @Override
    public Vec3 freePlaceNear(Vec3 position) {
        return new StartPlaces(collision, navigator, limits, 0).freeNear(position);
    }

    @Override
    public void place(Vec3 position, double now) {
        pass(now);
        inPlan.refresh();
        inHeight.refresh();
        this.position = position;
        centre = null;
        acceptedAt = reportedAt;
        levelAt = reportedAt;
        fallCost = 0;
        refusedSince = Double.NaN;
    }

    @Override
    public MoveVerdict check(Vec3 reported, double now) {
        double elapsed = pass(now);
        MoveVerdict verdict = reported.isFinite() ? decide(reported, elapsed) : MoveVerdict.INVALID;
        if (!verdict.isAccepted() && Double.isNaN(refusedSince)) {
            refusedSince = reportedAt - Math.min(elapsed, Math.min(REPORT_PERIOD, inPlan.seconds()));
        }
        return verdict;
    }

    private double pass(double now) {
        double elapsed = Math.max(0, now - reportedAt);
        reportedAt += elapsed;
        inPlan.earn(elapsed);
        inHeight.earn(elapsed);
        sweeps.refill(elapsed);
        paths.refill(elapsed);
        return elapsed;
    }

    private MoveVerdict decide(Vec3 reported, double elapsed) {
        Vec3 move = reported.minus(position);
        double distance = move.without(up).length();
        double planCost = timeFor(distance);
        double heightCost = timeForRise(move.dot(up));
        // One report may cover a whole silence only if the player was moving before it. Otherwise it covers a second at
        // most.
        double longest = 1 + timeFor(pace) * (TimeAllowance.STALL + TimeAllowance.JITTER - 1);
        boolean inTime = inPlan.covers(planCost) && inHeight.covers(heightCost) && planCost <= longest;
        double sinceRefusal = reportedAt - refusedSince;
        boolean catchesUp = Math.max(planCost, heightCost) <= sinceRefusal;
        if (!inTime && !catchesUp) {
            return MoveVerdict.TOO_FAST;
        }
        if (GroundEdge.isBeyond(collision, reported) && !GroundEdge.isBeyond(collision, position)) {
            return MoveVerdict.WALL;
        }
        Vec3 from = centre();
        Probe solids = core.probe.ignoringOverlapsAt(from);
        List<Vec3> places = move.isZero() ? List.of(from) : core.places(solids, reported, move);
        boolean clear = !places.isEmpty();
        if (!clear && embedded && sweeps.take(ESCAPE_WORK)) {
            places = List.of(core.near(reported));
        }
        if (places.isEmpty() || (core.isUnderground(reported) && move.dot(up) < 0)) {
            return verdictFor(solids.sweep(from, move));
        }
        Vec3 to = firstReached(solids, from, places, elapsed);
        if (to == null) {
            to = places.get(0);
            planCost = catchesUp ? timeToWalk(solids, from, to, reported) : Double.POSITIVE_INFINITY;
            if (!(planCost <= sinceRefusal)) {
                return verdictFor(solids.sweep(from, to.minus(from)));
            }
        }
        inPlan.spend(planCost);
        inHeight.spend(heightCost);
        double sample = distance / Math.max(reportedAt - acceptedAt, REPORT_PERIOD / 2);
        pace = Math.min(limits.speed(), Math.max(sample, 0.8 * pace));
        embedded &= !clear || move.isZero();
        position = reported;
        centre = to;
        acceptedAt = reportedAt;
        levelAt = move.dot(up) < 0 ? levelAt : reportedAt;
        fallCost = move.dot(up) < 0 ? fallCost + heightCost : 0;
        refusedSince = Double.NaN;
        return MoveVerdict.ACCEPTED;
    }

    private @Nullable Vec3 firstReached(Probe solids, Vec3 from, List<Vec3> places, double elapsed) {
        for (Vec3 place : places) {
            if (solids.sweep(from, place.minus(from)) == null && !GroundEdge.isCrossed(solids, from, place)) {
                return place;
            }
        }
        for (Vec3 place : places) {
            if (hasDetour(solids, from, place, elapsed)) {
                return place;
            }
        }
        return null;
    }

    /** Returns the middle of the core. Unlike the rest of the body, it has not passed through any solid. */
    @Override
    public Vec3 centre() {
        if (centre == null) {
            centre = core.near(position);
            embedded = !core.places(core.probe.ignoringOverlapsAt(centre), position, Vec3.ZERO)
                    .contains(centre);
        }
        return centre;
    }

    private static MoveVerdict verdictFor(@Nullable ShapeContact blocker) {
        return blocker != null && blocker.obstacle() != 0 ? MoveVerdict.OBSTACLE : MoveVerdict.WALL;
    }

    private double timeFor(double distance) {
        return distance == 0 ? 0 : distance / limits.speed();
    }

    private double timeForRise(double rise) {
        double speed = Math.max(limits.speed(), JUMP_SPEED * meter);
        if (rise >= 0) {
            return rise / speed;
        }
        double falling = reportedAt - acceptedAt;
        double fallen = Math.max(acceptedAt - levelAt, fallCost) + Math.min(falling, TimeAllowance.STALL);
        return -rise / (speed + meter * Math.min(GRAVITY * fallen, FASTEST_FALL));
    }

    /** The faster a player has been going and the longer it was silent, the further it may have strayed from the line. */
    private boolean hasDetour(Probe solids, Vec3 from, Vec3 to, double elapsed) {
        double chord = from.distanceTo(to);
        double period = Math.max(REPORT_PERIOD, Math.min(elapsed, 0.5));
        double aside = 2 * limits.radius() + Math.min(chord / 4, SPRINT_START * meter) + pace * period / 2;
        double hop = collision.agent().climb() + chord / 2 + GRAVITY * meter * period * period / 8;
        double above = collision.isFlat() ? 0 : Math.min(hop, 2 * limits.height() / 3);
        return new SweepSearch(solids, sweeps, core.lowered(solids, from), core.lowered(solids, to), aside, above)
                .exists();
    }

    /**
     * The time that the navmesh's route takes at the speed limit. It is infinite if there is no route, or the player's
     * search budget is spent.
     */
    private double timeToWalk(Probe solids, Vec3 from, Vec3 to, Vec3 reported) {
        if (navigator == null
                || !paths.take(1)
                || !(navigator.findPath(position, reported, false) instanceof PathResult.Route route)) {
            return Double.POSITIVE_INFINITY;
        }
        // A route may end a little off the mesh or take a link, so each leg is checked with a ray at chest height.
        Vec3 chest = up.times(0.55 * collision.agent().height());
        Vec3 last = solids.advance(from, chest.times(0.5));
        double length = 0;
        for (int i = 0; i < route.points().size(); i++) {
            Vec3 next = i == route.points().size() - 1
                    ? solids.advance(to, chest.times(0.5))
                    : route.points().get(i).plus(chest);
            if (!collision.lineOfSight(last, next)) {
                return Double.POSITIVE_INFINITY;
            }
            length += next.minus(last).without(up).length();
            last = next;
        }
        return timeFor(length);
    }
}
