package citadel.spatial.body;

import citadel.map.Layers;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.body.MoveCheck.Limits;
import citadel.spatial.body.MoveCheck.Verdict;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.layered.Stance;
import java.util.Objects;

/**
 * Judges one player's moves on a layered grid. The player is a point on the plan, and its height is kept here.
 *
 * <p>A move is accepted if steps lead from the old cell to the new, and the {@link Allowance} of time covers them. The
 * steps may not turn back, since nearly every wall has some way round it, unless the player has lately been covering
 * that many cells in one report or has been refused for a while. Not checked: other actors, and forced moves.
 */
public final class GridMoveCheck implements Referee {
    /** In cells for one report. From this much on, a player is taken to send several steps at once. */
    private static final double LONG_STRIDE = 1.5;

    /** What is left of the longest stride after each report from another cell. */
    private static final double STRIDE_FADE = 0.95;

    /** The cells that a way can enter with no length at all, by turning about one corner. */
    private static final int ROUND_A_CORNER = 3;

    /** In seconds of refusals, after which a client is taken to ignore corrections. */
    private static final double DEAF = 1;

    private final GridTrack track = new GridTrack();
    private final Allowance allowance = new Allowance();
    private final Ration states = new Ration(20_000, 60_000);
    private LayeredNavigator navigator;
    private Limits limits;
    private double stride;
    private double reportedAt;

    /** When the first of a run of refused moves came; NaN if the last was accepted. */
    private double refusedSince = Double.NaN;

    /** @param navigator the room's */
    public GridMoveCheck(LayeredNavigator navigator, Limits limits, Vec3 position, double now) {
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
    public void setLimits(Limits limits) {
        this.limits = limits;
        navigator = navigator.surfing(limits.surf());
    }

    @Override
    public void place(Vec3 position, double now) {
        pass(now);
        allowance.refresh();
        track.place(navigator, position);
        refusedSince = Double.NaN;
    }

    @Override
    public Vec3 startFor(Vec3 wanted) {
        Vec3 free = Objects.requireNonNullElse(navigator.nearestPoint(wanted), wanted);
        boolean sameCell = Stance.cellOf(free.x()) == Stance.cellOf(wanted.x())
                && Stance.cellOf(free.z()) == Stance.cellOf(wanted.z());
        return sameCell ? wanted : free;
    }

    @Override
    public Verdict judge(Vec3 reported, double now) {
        pass(now);
        Verdict verdict = reported.isFinite() ? decide(reported) : Verdict.INVALID;
        if (verdict.isAccepted()) {
            refusedSince = Double.NaN;
        } else if (Double.isNaN(refusedSince)) {
            refusedSince = reportedAt;
        }
        return verdict;
    }

    private void pass(double now) {
        double elapsed = Math.max(0, now - reportedAt);
        reportedAt += elapsed;
        allowance.earn(elapsed);
        states.refill(elapsed);
    }

    private Verdict decide(Vec3 reported) {
        double dx = reported.x() - position().x();
        double dz = reported.z() - position().z();
        if (dx == 0 && dz == 0) {
            return Verdict.ACCEPTED;
        }
        double chord = Math.hypot(dx, dz);
        double owed = reportedAt - refusedSince >= DEAF ? reportedAt - refusedSince : 0;
        if (!hasTimeFor(chord, owed)) {
            return Verdict.TOO_FAST;
        }
        long direct = track.cellsTo(reported);
        long most = Math.max(direct, stride >= LONG_STRIDE ? Math.round(stride) + 2 : 0);
        if (direct > 0 && hugsACorner(reported)) {
            most = Math.max(most, ROUND_A_CORNER);
        }
        // The plain ways first, so that a longer one never puts in doubt which level the player is on.
        GridTrack.Way way = track.wayTo(navigator, reported, direct, states);
        Verdict refusal = way.metObstacle() ? Verdict.OBSTACLE : Verdict.WALL;
        if (way.spots().isEmpty()) {
            long walked = owed == 0 ? 0 : (long) Math.min(Layers.MAX_CELLS, owed * limits.speed() / Layers.CELL);
            way = track.wayTo(navigator, reported, Math.max(most, walked), states);
        }
        // No line through that many cells is shorter than their diagonal.
        double length = Math.max(chord, (way.cells() - ROUND_A_CORNER) * Layers.CELL / Math.sqrt(2));
        if (way.spots().isEmpty() || !hasTimeFor(length, owed)) {
            return refusal;
        }
        allowance.spend(length / limits.speed());
        if (direct > 0) {
            stride = Math.max(STRIDE_FADE * stride, isJump(reported) ? 1 : (Math.abs(dx) + Math.abs(dz)) / Layers.CELL);
        }
        track.take(way, reported);
        return Verdict.ACCEPTED;
    }

    private boolean hasTimeFor(double length, double owed) {
        double cost = length / limits.speed();
        return allowance.covers(cost) || cost <= owed;
    }

    /** Whether the move is one step over a ledge, which even a client that reports every step makes at once. */
    private boolean isJump(Vec3 reported) {
        Layers layers = navigator.layers();
        Vec3 middle = position().plus(reported).times(0.5);
        int cell = layers.cell(Stance.cellOf(middle.x()), Stance.cellOf(middle.z()));
        return track.cellsTo(reported) == 2 && Traits.ledgeOf(layers.traits(cell)) != null;
    }

    /** Whether the move may have been a tight turn about the end of a walled edge. */
    private boolean hugsACorner(Vec3 reported) {
        Vec3 from = position();
        double x = Math.rint(from.x() / Layers.CELL) * Layers.CELL;
        double z = Math.rint(from.z() / Layers.CELL) * Layers.CELL;
        return Math.hypot(from.x() - x, from.z() - z) + Math.hypot(reported.x() - x, reported.z() - z)
                <= Layers.CELL / 2.0;
    }
}
