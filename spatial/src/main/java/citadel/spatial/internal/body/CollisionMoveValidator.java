package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.nav.Navigator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the positions that one player reports on a 2D or 3D level, in the map's axes and units. They may be the feet or
 * the centre. Times are in seconds, on any clock that does not go back. It belongs to the room's thread.
 *
 * <p>A move must pass the {@link SpeedCheck}, the {@link WallCheck}, the {@link MovingSolidCheck} and the {@link
 * SupportCheck}. They all work on the positions as the client reported them. The {@link Ride} then moves the player to
 * where moving obstacles have taken it since. Acceleration is not checked.
 */
public final class CollisionMoveValidator implements MoveValidator {
    /** How long a player that was placed in the air may wait there for its client's first report. */
    private static final double LOADING = 5;

    /** The furthest that the server moves an overdue player down at once, in player heights. */
    private static final double LONGEST_DROP = 10;

    private final LevelCollision collision;
    private final @Nullable Navigator navigator;
    private final Vec3 up;
    private final ReportedPoint point = new ReportedPoint();
    private final SpeedCheck speed;
    private final WallCheck walls;
    private final MovingSolidCheck movingSolids;
    private final SupportCheck support;
    private final Ride ride;
    private final CatchUpWalk catchUp;
    private MoveLimits limits;

    /** Whether the support check has yet to start from the player's position. */
    private boolean placed = true;
    /** When a report was last accepted, or the server last moved the player itself. */
    private double movedAt;
    /** When the current run of refusals began, or NaN if the last move was accepted. */
    private double refusedSince = Double.NaN;

    /** The navigator is null for a map that has no navmesh. */
    public CollisionMoveValidator(
            LevelCollision collision,
            @Nullable Navigator navigator,
            ClimbingAids aids,
            MoveLimits limits,
            Vec3 position,
            double now) {
        this.collision = collision;
        this.navigator = navigator;
        this.limits = limits;
        up = collision.frame().up().direction();
        speed = new SpeedCheck(collision.frame(), limits, now);
        walls = new WallCheck(collision, limits, position);
        movingSolids = new MovingSolidCheck(collision);
        support = new SupportCheck(collision, aids, point, limits);
        ride = new Ride(collision, point);
        catchUp = new CatchUpWalk(collision, navigator);
        movedAt = now;
    }

    @Override
    public Vec3 position() {
        return ride.offset().isZero() ? walls.position() : walls.position().plus(ride.offset());
    }

    @Override
    public Vec3 centre() {
        return walls.centre().plus(ride.offset());
    }

    @Override
    public boolean takesHeightFromClient() {
        return true;
    }

    @Override
    public void setLimits(MoveLimits next) {
        placed |= limits.fly();
        limits = next;
        speed.setLimits(next);
        walls.setLimits(next);
        support.setLimits(next);
    }

    @Override
    public void setAvatar(int actor, double lift, boolean certain) {
        movingSolids.setActor(actor);
        point.set(lift, certain);
    }

    @Override
    public Vec3 startFor(Vec3 wanted) {
        return new StartPlaces(collision, navigator, limits, movingSolids.actor()).onGround(wanted);
    }

    @Override
    public Vec3 freePlaceNear(Vec3 position) {
        return new StartPlaces(collision, navigator, limits, movingSolids.actor()).freeNear(position);
    }

    @Override
    public void place(Vec3 position, double now) {
        speed.pass(now, true);
        speed.teleported();
        moveTo(position, now);
        placed = true;
        refusedSince = Double.NaN;
    }

    @Override
    public void impulse(Vec3 velocity, double now) {
        speed.impulse(velocity, now);
        if (needsSupport()) {
            startSupport(now, speed.delay());
            support.impulse(velocity.dot(up));
        }
    }

    @Override
    public double followObstacles() {
        return ride.followObstacles(walls, limits.height());
    }

    @Override
    public boolean advance(double now) {
        if (now - movedAt <= limits.lag() + TimeAllowance.REPORT_PERIOD) {
            return false;
        }
        boolean pushed = ride.isPushed();
        ride.land();
        boolean moved = settle();
        movedAt = moved ? now : movedAt;
        if (needsSupport() && (!placed || moved || now - movedAt > LOADING)) {
            startSupport(now, limits.lag());
            Support standing = support.standing();
            if (standing != null && !standing.lasting() && !moved) {
                support.lookAgain(collision, walls.centre(), walls.position());
                movedAt = now;
            }
            if (dropIfOverdue(now)) {
                return true;
            }
        }
        return pushed;
    }

    @Override
    public MoveVerdict check(Vec3 reported, double now) {
        return check(reported, now, false);
    }

    @Override
    public MoveVerdict checkStep(Vec3 target, double now) {
        settle();
        return check(target, now, true);
    }

    private MoveVerdict check(Vec3 reported, double now, boolean present) {
        double elapsed = speed.pass(now, !needsSupport() || support.standing() != null);
        walls.pass(elapsed);
        ride.pass(elapsed);
        catchUp.pass(elapsed);
        if (needsSupport()) {
            startSupport(now, speed.delay());
        }
        if (!reported.isFinite()) {
            return refuse(MoveVerdict.INVALID, now, elapsed);
        }
        if (!ride.offset().isZero()
                && !speed.covers(reported.minus(walls.position()))
                && speed.covers(reported.minus(position()))) {
            // The client has been carried further than any speed explains, as by a platform that was teleported.
            settle();
        }
        MoveVerdict verdict = tryMove(reported, now, elapsed, present);
        if (verdict.isAccepted() || (!Double.isNaN(refusedSince) && catchesUp(reported, now, elapsed))) {
            refusedSince = Double.NaN;
            return MoveVerdict.ACCEPTED;
        }
        return refuse(verdict, now, elapsed);
    }

    private MoveVerdict tryMove(Vec3 reported, double now, double elapsed, boolean present) {
        Vec3 before = walls.position();
        Vec3 move = reported.minus(before);
        if (!speed.covers(move)) {
            return MoveVerdict.TOO_FAST;
        }
        Vec3 from = walls.centre();
        List<Long> moving = movingSolids.obstaclesNear(from, from.plus(move), limits);
        if (isLeftBehind(moving)) {
            settle();
            return tryMove(reported, now, elapsed, present);
        }
        LevelCollision still = collision.without(moving);
        WallCheck.Way way = walls.wayTo(still, reported, highestCore(), speed.pace());
        Vec3 to = way.centre();
        if (to == null) {
            return way.verdict();
        }
        MovingSolidCheck.Outcome seen =
                movingSolids.follow(moving, walls.probe().shape(), from, to, limits, ride.isPushed());
        if (!seen.verdict.isAccepted()) {
            return seen.verdict;
        }
        PlatformContact contact = PlatformContact.of(
                seen.tracks,
                to,
                SupportFinder.RIM * limits.radius(),
                reported.dot(up) - support.clearance(),
                needsSupport() ? support.highestGround() : Double.POSITIVE_INFINITY);
        if (needsSupport()
                && !support.accept(
                        new SupportCheck.Move(from, to, before.dot(up), reported, still),
                        contact.support(),
                        contact.rise(),
                        elapsed)) {
            return MoveVerdict.UNSUPPORTED;
        }
        speed.spend(move, move.without(up).length());
        speed.ride(contact.planSpeed(), Math.max(contact.rise(), contact.fall()));
        walls.take(way, reported);
        movingSolids.take(seen);
        ride.report(seen.tracks, walls.probe().in(still), walls, limits.height(), move.dot(up), present);
        movedAt = now;
        return MoveVerdict.ACCEPTED;
    }

    /** Whether an obstacle that has moved the player may have passed its last report, with no track to show that. */
    private boolean isLeftBehind(List<Long> moving) {
        if (ride.isPushed()) {
            return !moving.containsAll(ride.pushers()) || !movingSolids.hasTracks(ride.pushers());
        }
        return moving.isEmpty() && !ride.offset().isZero() && needsSupport() && support.standing() != null;
    }

    /** The client will be corrected to the player's position, so that must be one from which it can go on. */
    private MoveVerdict refuse(MoveVerdict verdict, double now, double elapsed) {
        if (Double.isNaN(refusedSince)) {
            refusedSince = now - Math.min(elapsed, TimeAllowance.REPORT_PERIOD);
        }
        settle();
        if (needsSupport()) {
            dropIfOverdue(now);
        }
        return verdict;
    }

    /**
     * Moves the player towards a refused position that it could have walked to since its first refusal, no faster than
     * its limit allows. Returns whether it has arrived.
     */
    private boolean catchesUp(Vec3 reported, double now, double elapsed) {
        settle();
        Vec3 move = reported.minus(walls.position());
        double distance = move.without(up).length();
        if (distance == 0 || speed.timeFor(distance) > now - refusedSince) {
            return false;
        }
        Vec3 to = walls.placeAt(reported);
        if (to == null) {
            return false;
        }
        Probe solids = walls.probe().ignoringOverlapsAt(walls.centre());
        if (!needsSupport()
                && distance > speed.range()
                && solids.sweep(walls.centre(), to.minus(walls.centre())) == null) {
            tryMove(walls.position().plus(move.times(0.99 * speed.range() / distance)), now, elapsed, false);
            return false;
        }
        Vec3 start = groundUnder(walls.centre(), walls.position());
        Vec3 goal = groundUnder(to, reported);
        CatchUpWalk.Part part = start == null || goal == null
                ? null
                : catchUp.find(
                        start,
                        goal,
                        walls.centre(),
                        to,
                        speed.range(),
                        (one, other) -> movingSolids.meetsActor(solids.shape(), one, other, limits));
        if (part == null || speed.timeFor(part.length()) > now - refusedSince) {
            return false;
        }
        Vec3 feet = part.feet();
        speed.spend(Vec3.ZERO, part.length());
        moveTo(feet == null ? reported : feet.plus(up.times(point.lift())), now);
        if (needsSupport()) {
            support.lookAgain(collision, walls.centre(), walls.position());
        }
        return feet == null;
    }

    /** Routes may start and end well above the ground, so a walk is found between points that are on it. */
    private @Nullable Vec3 groundUnder(Vec3 centre, Vec3 position) {
        double depth = needsSupport() ? support.clearance() : 2 * limits.height();
        Hit ground = collision.groundBelow(
                centre, collision.isFlat() ? 0 : centre.minus(position).dot(up) + depth);
        return ground == null ? null : ground.point();
    }

    /** Takes the place that obstacles have moved the player to as its own. Returns false if they have not moved it. */
    private boolean settle() {
        boolean moved = !ride.offset().isZero();
        if (moved) {
            walls.shift(ride.offset());
            movingSolids.forgetObstacles();
        }
        if (moved && needsSupport() && !placed) {
            support.lookAgain(collision, walls.centre(), walls.position());
        }
        ride.clear();
        return moved;
    }

    /** Moves a player who has been in the air for too long straight down. Returns whether it has gone far. */
    private boolean dropIfOverdue(double now) {
        if (!support.isOverdue(walls.position().dot(up))) {
            return false;
        }
        Vec3 before = walls.position();
        Vec3 centre = walls.centre();
        Probe solids = walls.probe().ignoringOverlapsAt(centre).meetingActors(movingSolids.actor());
        Vec3 fall = up.times(-LONGEST_DROP * limits.height());
        ShapeContact ground = solids.sweep(centre, fall);
        Vec3 stop = centre.plus(ground == null ? fall : fall.times(ground.fraction()));
        moveTo(stop.plus(up.times(point.lift() - solids.shape().halfHeight())), now);
        support.dropTo(collision, walls.centre(), walls.position(), ground != null);
        return before.distanceTo(walls.position()) > limits.radius();
    }

    private void moveTo(Vec3 position, double now) {
        walls.place(position);
        ride.clear();
        ride.land();
        movingSolids.forget();
        movedAt = now;
    }

    private void startSupport(double now, double delay) {
        support.setTime(now, delay);
        if (placed) {
            placed = false;
            support.startAt(collision, walls.centre(), walls.position());
        }
    }

    private double highestCore() {
        return needsSupport() ? support.highestCore() : Double.POSITIVE_INFINITY;
    }

    /** The walls of a 2D map have no top, and a world with no map has no ground. */
    private boolean needsSupport() {
        return !limits.fly()
                && !collision.isFlat()
                && collision.map().collision().triangleCount() > 0;
    }
}
