package citadel.spatial.internal.layered;

import citadel.map.Vec3;
import citadel.spatial.collision.Shape;
import citadel.spatial.internal.body.CoreMove;
import citadel.spatial.internal.body.ExtraSpeed;
import citadel.spatial.internal.body.MovingSolidCheck;
import citadel.spatial.internal.body.TimeAllowance;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.rate.TokenBucket;
import java.util.List;
import java.util.Objects;

/**
 * Checks one player's moves on a layered grid. The player is a point in plan, and the server keeps its height.
 *
 * <p>A move is accepted if steps lead from the old cell to the new one, and the {@link TimeAllowance} of time covers them.
 * The steps may never turn back, because nearly every wall has some way around it. Solid actors block it as on any map.
 * Forced moves are not checked, and obstacles count where they are now.
 */
final class GridMoveValidator implements MoveValidator {
    private final LevelCollision collision;
    private final GridTrack track = new GridTrack();
    private final TimeAllowance allowance = new TimeAllowance();
    private final TokenBucket states = new TokenBucket(20_000, 60_000);
    private final ExtraSpeed knockback;
    private final MovingSolidCheck actors;
    private LayeredNavigator navigator;
    private MoveLimits limits;
    private double reportedAt;
    /** Whether an obstacle has pushed the player, and its client has yet to be told. */
    private boolean pushed;

    GridMoveValidator(
            LevelCollision collision, LayeredNavigator navigator, MoveLimits limits, Vec3 position, double now) {
        this.collision = collision;
        knockback = new ExtraSpeed(collision.frame().unitsPerMeter());
        actors = new MovingSolidCheck(collision);
        this.navigator = navigator.surfing(limits.surf());
        this.limits = limits;
        reportedAt = now;
        track.place(navigator, position);
    }

    @Override
    public Vec3 position() {
        return track.position();
    }

    @Override
    public Vec3 centre() {
        return position().plus(new Vec3(0, limits.height() / 2, 0));
    }

    @Override
    public boolean takesHeightFromClient() {
        return false;
    }

    @Override
    public void setLimits(MoveLimits limits) {
        this.limits = limits;
        navigator = navigator.surfing(limits.surf());
    }

    @Override
    public void setAvatar(int actor, double lift, boolean certain) {
        actors.setActor(actor);
    }

    @Override
    public void impulse(Vec3 velocity, double now) {
        knockback.add(Math.hypot(velocity.x(), velocity.z()), now + limits.lag());
    }

    @Override
    public double followObstacles() {
        Vec3 away = GridPush.from(collision, navigator, position(), true);
        if (away != null) {
            track.place(navigator, away);
            pushed = true;
        }
        return 0;
    }

    @Override
    public boolean advance(double now) {
        boolean untold = pushed;
        pushed = false;
        return untold;
    }

    @Override
    public void place(Vec3 position, double now) {
        pass(now);
        actors.forget();
        track.place(navigator, position);
    }

    @Override
    public Vec3 startFor(Vec3 wanted) {
        return freePlaceNear(wanted);
    }

    @Override
    public Vec3 freePlaceNear(Vec3 wanted) {
        Vec3 free = Objects.requireNonNullElse(navigator.nearestPoint(wanted), wanted);
        boolean sameCell = GridPosition.cellOf(free.x()) == GridPosition.cellOf(wanted.x())
                && GridPosition.cellOf(free.z()) == GridPosition.cellOf(wanted.z());
        return sameCell ? wanted : free;
    }

    @Override
    public MoveVerdict check(Vec3 reported, double now) {
        pass(now);
        return reported.isFinite() ? decide(reported) : MoveVerdict.INVALID;
    }

    private void pass(double now) {
        double elapsed = Math.max(0, now - reportedAt);
        reportedAt += elapsed;
        allowance.earn(elapsed, limits.lag());
        knockback.pass(elapsed, reportedAt, true);
        states.refill(elapsed);
    }

    private MoveVerdict decide(Vec3 reported) {
        double dx = reported.x() - position().x();
        double dz = reported.z() - position().z();
        if (dx == 0 && dz == 0) {
            return MoveVerdict.ACCEPTED;
        }
        double seconds = Math.hypot(dx, dz) / (limits.speed() + knockback.speed());
        if (!allowance.covers(seconds)) {
            return MoveVerdict.TOO_FAST;
        }
        GridTrack.Way way = track.wayTo(navigator, reported, states);
        if (way.spots().isEmpty()) {
            return way.metObstacle() ? MoveVerdict.OBSTACLE : MoveVerdict.WALL;
        }
        Shape core = Shape.capsule(limits.radius() / 2, limits.height() / 3);
        MovingSolidCheck.Outcome seen = actors.follow(
                List.of(),
                new CoreMove(core, position(), position().plus(new Vec3(dx, 0, dz)), position(), false),
                limits);
        if (!seen.verdict.isAccepted()) {
            return seen.verdict;
        }
        actors.take(seen);
        allowance.spend(seconds);
        track.take(way, reported);
        return MoveVerdict.ACCEPTED;
    }
}
