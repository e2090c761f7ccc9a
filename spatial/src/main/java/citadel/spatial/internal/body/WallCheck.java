package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.Probe;
import citadel.spatial.internal.collision.ShapeContact;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveVerdict;
import citadel.spatial.rate.TokenBucket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one player's {@link CoreCapsule}, and finds it a clear way to each reported position: straight, or by a short
 * {@link SweepSearch}. A detour may go around the end of a wall, or hop up to two thirds of the player's height. On a 2D
 * map the {@link GroundEdge} counts as a wall. It lets a player squeeze through a gap that the core fits, which is
 * about half the player's width and a third of its height.
 */
final class WallCheck {
    /** How far a player who was at rest may have swerved, in addition to its own width. In metres. */
    private static final double SPRINT_START = 0.3;
    /** The work of placing a core that is stuck in the level, counted in sweeps. */
    private static final int ESCAPE_WORK = 300;

    private static final int DROP_LEGS = 3;

    /**
     * Where the core would end up.
     *
     * @param centre null if the move is refused
     * @param free whether that place is clear of the solids
     */
    record Way(MoveVerdict verdict, @Nullable Vec3 centre, boolean free) {}

    private final LevelCollision collision;
    private final Vec3 up;
    /** Bounds the work that one client can cause, in sweeps a second. */
    private final TokenBucket sweeps = new TokenBucket(3000, 9000);

    private MoveLimits limits;
    private CoreCapsule core;

    private Vec3 position;
    /** Where the core is. Null after a placement, until it is needed. */
    private @Nullable Vec3 centre;
    /** Whether the player was placed partly inside a solid, and has not yet got clear of it. */
    private boolean embedded;

    private double elapsed;

    WallCheck(LevelCollision collision, MoveLimits limits, Vec3 position) {
        this.collision = collision;
        this.limits = limits;
        this.position = position;
        up = collision.frame().up().direction();
        core = new CoreCapsule(collision, limits.radius(), limits.height());
    }

    void setLimits(MoveLimits next) {
        if (next.radius() != limits.radius() || next.height() != limits.height()) {
            core = new CoreCapsule(collision, next.radius(), next.height());
            if (centre != null) {
                // A place found from the position alone could be on the other side of a ceiling.
                Vec3 free = Depenetration.from(core.probe.ignoringOverlapsAt(centre), centre, collision.isFlat());
                embedded |= free == null;
                centre = free == null ? centre : free;
            }
        }
        limits = next;
    }

    /** The last position that was accepted or placed. */
    Vec3 position() {
        return position;
    }

    /** The middle of the core. Unlike the rest of the body, it has not passed through any solid. */
    Vec3 centre() {
        if (centre == null) {
            centre = core.near(position);
            embedded = !core.places(core.probe.ignoringOverlapsAt(centre), position, Vec3.ZERO)
                    .contains(centre);
        }
        return centre;
    }

    Probe probe() {
        return core.probe;
    }

    void place(Vec3 next) {
        position = next;
        centre = null;
    }

    /**
     * Moves the player down until its core meets a solid, and returns whether it has. It steps off what is too steep to
     * stand on, such as a seam in a wall.
     *
     * @param actor the player's own, which is not in its way
     * @param lift how far the reported point is above the feet
     */
    boolean drop(double depth, int actor, double lift) {
        Vec3 stop = centre();
        Probe solids = core.probe.ignoringOverlapsAt(stop).meetingActors(actor);
        double lowest = stop.dot(up) - depth;
        ShapeContact contact = null;
        for (int leg = 0; leg < DROP_LEGS; leg++) {
            if (contact != null) {
                stop = solids.advance(
                        stop,
                        contact.normal().without(up).unit().times(solids.shape().radius()));
            }
            Vec3 fall = up.times(lowest - stop.dot(up));
            contact = solids.sweep(stop, fall);
            stop = stop.plus(contact == null ? fall : fall.times(contact.fraction()));
            if (contact == null || contact.normal().dot(up) >= SupportFinder.leastUp(collision.agent())) {
                break;
            }
        }
        // The core may have landed at once, and that must not lift the player.
        position = stop.plus(up.times(Math.min(
                lift - solids.shape().halfHeight(), position.minus(stop).dot(up))));
        centre = stop;
        return contact != null;
    }

    /** Moves the player and its core by an offset that has been swept already. */
    void shift(Vec3 offset) {
        centre = centre().plus(offset);
        position = position.plus(offset);
    }

    /** Call this for each report, with the seconds since the last one. */
    void pass(double seconds) {
        elapsed = seconds;
        sweeps.refill(seconds);
    }

    /**
     * @param view the solids that count
     * @param highest the height that a jump can have taken the core to; it goes no higher unless the report is higher
     * @param pace the player's recent speed
     */
    Way wayTo(LevelCollision view, Vec3 reported, double highest, double pace) {
        if (GroundEdge.isBeyond(collision, reported) && !GroundEdge.isBeyond(collision, position)) {
            return new Way(MoveVerdict.WALL, null, false);
        }
        Vec3 move = reported.minus(position);
        Vec3 from = centre();
        Probe solids = core.probe.in(view).ignoringOverlapsAt(from);
        List<Vec3> places = move.isZero() ? List.of(from) : core.placesBelow(highest, solids, reported, move);
        boolean free = !places.isEmpty();
        if (!free && embedded && sweeps.take(ESCAPE_WORK)) {
            places = List.of(core.near(reported));
        }
        if (places.isEmpty() || (core.isUnderground(reported) && move.dot(up) < 0)) {
            return new Way(verdictFor(solids.sweep(from, move)), null, false);
        }
        for (Vec3 place : places) {
            if (solids.sweep(from, place.minus(from)) == null && !GroundEdge.isCrossed(solids, from, place)) {
                return new Way(MoveVerdict.ACCEPTED, place, free);
            }
        }
        for (Vec3 place : places) {
            if (hasDetour(solids, from, place, highest, pace)) {
                return new Way(MoveVerdict.ACCEPTED, place, free);
            }
        }
        return new Way(verdictFor(solids.sweep(from, places.get(0).minus(from))), null, false);
    }

    /** The core's place at a reported position, however it might get there. Null if it has none. */
    @Nullable
    Vec3 placeAt(Vec3 reported) {
        List<Vec3> places = core.places(core.probe, reported, Vec3.ZERO);
        return places.isEmpty() || core.isUnderground(reported) || GroundEdge.isBeyond(collision, reported)
                ? null
                : places.get(0);
    }

    /** Takes a way that has a centre. */
    void take(Way way, Vec3 reported) {
        embedded &= !way.free || reported.equals(position);
        position = reported;
        centre = way.centre;
    }

    private static MoveVerdict verdictFor(@Nullable ShapeContact blocker) {
        return blocker != null && blocker.obstacle() != 0 ? MoveVerdict.OBSTACLE : MoveVerdict.WALL;
    }

    /** The faster a player has been going and the longer it was silent, the further it may have strayed from the line. */
    private boolean hasDetour(Probe solids, Vec3 from, Vec3 to, double highest, double pace) {
        double meter = collision.frame().unitsPerMeter();
        double chord = from.distanceTo(to);
        double period = Math.max(TimeAllowance.REPORT_PERIOD, Math.min(elapsed, 0.5));
        double aside = 2 * limits.radius() + Math.min(chord / 4, SPRINT_START * meter) + pace * period / 2;
        Vec3 start = core.lowered(solids, from);
        Vec3 goal = core.lowered(solids, to);
        double hop = collision.agent().climb() + chord / 2 + SpeedCheck.STRONGEST_GRAVITY * meter * period * period / 8;
        double headroom = Math.max(solids.skin(), highest - Math.max(start.dot(up), goal.dot(up)));
        double above = collision.isFlat() ? 0 : Math.min(Math.min(hop, headroom), 2 * limits.height() / 3);
        return new SweepSearch(solids, sweeps, start, goal, aside, above).exists();
    }
}
