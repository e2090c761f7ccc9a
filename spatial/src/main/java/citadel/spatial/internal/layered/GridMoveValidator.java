package citadel.spatial.internal.layered;

import citadel.map.Vec3;
import citadel.spatial.internal.body.TimeAllowance;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.rate.TokenBucket;
import java.util.Objects;

/**
 * Checks one player's moves on a layered grid. The player is a point in plan, and the server keeps its height.
 *
 * <p>A move is accepted if steps lead from the old cell to the new one, and the {@link TimeAllowance} of time covers them.
 * The steps may never turn back, because nearly every wall has some way around it. Other actors and forced moves are
 * not checked.
 */
final class GridMoveValidator implements MoveValidator {
    private final GridTrack track = new GridTrack();
    private final TimeAllowance allowance = new TimeAllowance();
    private final TokenBucket states = new TokenBucket(20_000, 60_000);
    private LayeredNavigator navigator;
    private MoveLimits limits;
    private double reportedAt;

    GridMoveValidator(LayeredNavigator navigator, MoveLimits limits, Vec3 position, double now) {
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
    public void place(Vec3 position, double now) {
        pass(now);
        allowance.refresh();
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
        allowance.earn(elapsed);
        states.refill(elapsed);
    }

    private MoveVerdict decide(Vec3 reported) {
        double dx = reported.x() - position().x();
        double dz = reported.z() - position().z();
        if (dx == 0 && dz == 0) {
            return MoveVerdict.ACCEPTED;
        }
        double seconds = Math.hypot(dx, dz) / limits.speed();
        if (!allowance.covers(seconds)) {
            return MoveVerdict.TOO_FAST;
        }
        GridTrack.Way way = track.wayTo(navigator, reported, states);
        if (way.spots().isEmpty()) {
            return way.metObstacle() ? MoveVerdict.OBSTACLE : MoveVerdict.WALL;
        }
        allowance.spend(seconds);
        track.take(way, reported);
        return MoveVerdict.ACCEPTED;
    }
}
