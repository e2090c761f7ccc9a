package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.collision.MarkerIndex;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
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
 * <p>A move must pass four checks, in this order. None of them takes the move until all have passed.
 *
 * <ol>
 *   <li>The {@link SpeedCheck} asks whether the player has the time for it. It also says how late the report may be.
 *   <li>The {@link WallCheck} finds a way among the solids that stand still. It keeps the last reported position, and the
 *       player's core: a small {@link CoreCapsule} that is swept from place to place, and so is on the right side of
 *       every wall. The other checks work from the core.
 *   <li>The {@link MovingSolidCheck} does the same for solid actors and moving obstacles, which the client saw in the
 *       past. A {@link PlatformContact} sums up the support and the speed that those may have given.
 *   <li>The {@link SupportCheck} asks what holds the player up, or whether a jump explains its height.
 * </ol>
 *
 * <p>The server also moves a player itself, in three ways:
 *
 * <ul>
 *   <li>Moving obstacles carry and push it. The checks stay at the last report, because the client's next one goes on from
 *       there, and the {@link Ride} keeps the difference. That is added in if a move is refused or the reports stop.
 *   <li>A player who should have fallen by now is dropped to the ground.
 *   <li>A client that ignores its corrections is followed by a {@link CatchUpWalk}.
 * </ul>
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
    private boolean restartsSupport = true;
    /** Whether the player has been placed, and its client has not reported since. */
    private boolean placed = true;
    /** When a report was last accepted, or the server last moved the player itself. */
    private double movedAt;
    /** When the current run of refusals began, or NaN if the last move was accepted. */
    private double refusedSince = Double.NaN;

    /** The navigator is null for a map that has no navmesh. */
    public CollisionMoveValidator(
            LevelCollision collision,
            @Nullable Navigator navigator,
            MarkerIndex markers,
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
        support = new SupportCheck(collision, markers, point, limits);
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
        restartsSupport |= limits.fly();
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
        return new StartPlaces(collision, navigator, limits, movingSolids.actor()).onGround(underCeiling(wanted));
    }

    @Override
    public Vec3 freePlaceNear(Vec3 position) {
        return new StartPlaces(collision, navigator, limits, movingSolids.actor()).freeNear(underCeiling(position));
    }

    /** Lowers the player's own position if that is so near a ceiling that the nearest free place would be above it. */
    private Vec3 underCeiling(Vec3 position) {
        if (placed || collision.isFlat() || !position.equals(position())) {
            return position;
        }
        Hit ceiling = collision.raycast(centre(), up.times(limits.height()));
        double room = ceiling == null
                ? limits.height()
                : ceiling.point().minus(position).dot(up);
        if (room >= limits.height() / 2) {
            return position;
        }
        Hit ground = collision.groundBelow(centre(), limits.height());
        double depth = ground == null
                ? limits.height()
                : position.minus(ground.point()).dot(up);
        return position.minus(up.times(Math.min(limits.height() - room, depth)));
    }

    @Override
    public void place(Vec3 position, double now) {
        speed.pass(now, true);
        speed.teleported();
        walls.place(position);
        movedByServer(now);
        placed = true;
        restartsSupport = true;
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
        boolean moved = adoptRide();
        movedAt = moved ? now : movedAt;
        if (needsSupport() && (!placed || !restartsSupport || moved || now - movedAt > LOADING)) {
            startSupport(now, limits.lag());
            if (support.isHeld() && !moved) {
                support.lookAgain(walls.centre(), walls.position());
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
        adoptRide();
        return check(target, now, true);
    }

    /** An {@code undelayed} position was reckoned from the server's own. */
    private MoveVerdict check(Vec3 reported, double now, boolean undelayed) {
        double elapsed = speed.pass(now, !needsSupport() || support.isHeld());
        placed = false;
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
            adoptRide();
        }
        MoveVerdict verdict = tryMove(reported, now, elapsed, undelayed);
        if (verdict.isAccepted() || (!Double.isNaN(refusedSince) && catchesUp(reported, now, elapsed))) {
            refusedSince = Double.NaN;
            return MoveVerdict.ACCEPTED;
        }
        return refuse(verdict, now, elapsed);
    }

    private MoveVerdict tryMove(Vec3 reported, double now, double elapsed, boolean undelayed) {
        Vec3 before = walls.position();
        Vec3 move = reported.minus(before);
        if (!speed.covers(move)) {
            return MoveVerdict.TOO_FAST;
        }
        Vec3 from = walls.centre();
        List<Long> moving = movingSolids.obstaclesNear(from, from.plus(move), limits);
        if (isLeftBehind(moving)) {
            adoptRide();
            return tryMove(reported, now, elapsed, undelayed);
        }
        LevelCollision still = collision.without(moving);
        WallCheck.Way way = walls.wayTo(still, reported, highestCore(), speed.pace());
        Vec3 to = way.centre();
        if (to == null) {
            return way.verdict();
        }
        CoreMove coreMove = new CoreMove(walls.probe().shape(), from, to, centre(), ride.isPushed());
        MovingSolidCheck.Outcome seen = movingSolids.follow(moving, coreMove, limits);
        if (!seen.verdict.isAccepted()) {
            return seen.verdict;
        }
        PlatformContact contact = PlatformContact.of(
                seen.tracks,
                to,
                SupportFinder.RIM * limits.radius(),
                support.lowestGround(reported),
                needsSupport() ? support.highestGround() : Double.POSITIVE_INFINITY);
        double run = move.without(up).length();
        if (needsSupport()
                && !support.accept(
                        new SupportCheck.Move(from, to, before.dot(up), reported, still, speed.timeFor(run), elapsed),
                        contact)) {
            return MoveVerdict.UNSUPPORTED;
        }
        speed.spend(move, run);
        speed.ride(contact.planSpeed(), Math.max(contact.rise(), contact.fall()));
        walls.take(way, reported);
        movingSolids.take(seen);
        ride.report(coreMove, seen.tracks, walls.probe().in(still), walls, limits.height(), move.dot(up), undelayed);
        movedAt = now;
        return MoveVerdict.ACCEPTED;
    }

    /** Whether an obstacle that has moved the player may have passed its last report, with no track to show that. */
    private boolean isLeftBehind(List<Long> moving) {
        if (ride.isPushed()) {
            return !moving.containsAll(ride.pushers()) || !movingSolids.hasTracks(ride.pushers());
        }
        return moving.isEmpty() && !ride.offset().isZero() && needsSupport() && support.isHeld();
    }

    /** The client will be corrected to the player's position, so that must be one from which it can go on. */
    private MoveVerdict refuse(MoveVerdict verdict, double now, double elapsed) {
        if (Double.isNaN(refusedSince)) {
            refusedSince = now - Math.min(elapsed, TimeAllowance.REPORT_PERIOD);
        }
        adoptRide();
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
        adoptRide();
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
        walls.place(feet == null ? reported : feet.plus(up.times(point.lift())));
        movedByServer(now);
        if (needsSupport()) {
            support.movedTo(walls.centre(), walls.position());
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

    /** Moves the checks to where obstacles have taken the player. Returns false if they have not moved it. */
    private boolean adoptRide() {
        boolean moved = !ride.offset().isZero();
        if (moved) {
            walls.shift(ride.offset());
            movingSolids.forgetObstacles();
        }
        if (moved && needsSupport() && !restartsSupport) {
            support.movedTo(walls.centre(), walls.position());
        }
        ride.clear();
        return moved;
    }

    /** Moves a player who has been in the air for too long down. Returns whether it has gone far. */
    private boolean dropIfOverdue(double now) {
        if (!support.isOverdue(walls.position().dot(up))) {
            return false;
        }
        Vec3 before = walls.position();
        boolean landed = walls.drop(LONGEST_DROP * limits.height(), movingSolids.actor(), point.lift());
        movedByServer(now);
        support.droppedTo(walls.centre(), walls.position(), landed);
        return before.distanceTo(walls.position()) > limits.radius();
    }

    private void movedByServer(double now) {
        ride.clear();
        ride.land();
        movingSolids.forget();
        movedAt = now;
    }

    private void startSupport(double now, double delay) {
        support.setTime(now, delay);
        if (restartsSupport) {
            restartsSupport = false;
            support.startAt(walls.centre(), walls.position());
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
