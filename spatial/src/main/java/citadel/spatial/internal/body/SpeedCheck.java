package citadel.spatial.internal.body;

import citadel.map.Frame;
import citadel.map.Vec3;
import citadel.spatial.movement.MoveLimits;

/**
 * Charges one player's moves to its {@link TimeAllowance}, in map units and seconds. The speed limit applies in plan.
 * Rising and falling have limits of their own, which no jump or fall reaches. A detour is charged as the straight line.
 */
final class SpeedCheck {
    /** In metres a second squared. Games use up to three times the Earth's gravity. */
    static final double STRONGEST_GRAVITY = 30;

    // In metres a second.
    private static final double JUMP_SPEED = 15;
    private static final double FASTEST_FALL = 300;

    private final Vec3 up;
    private final double meter;
    private final TimeAllowance inPlan = new TimeAllowance();
    private final TimeAllowance inHeight = new TimeAllowance();
    private final ExtraSpeed pushed;
    private final ExtraSpeed carried;
    private final ExtraSpeed lifted;
    private MoveLimits limits;

    private double now;
    private double acceptedAt;
    /** When the player last reported a move that was not downwards. */
    private double levelAt;
    /** The time that the moves since then have cost. In a burst of reports it is more than the time that has passed. */
    private double fallCost;
    /** The highest speed of the last few moves. */
    private double pace;

    SpeedCheck(Frame frame, MoveLimits limits, double now) {
        up = frame.up().direction();
        meter = frame.unitsPerMeter();
        pushed = new ExtraSpeed(meter);
        carried = new ExtraSpeed(meter);
        lifted = new ExtraSpeed(meter);
        this.limits = limits;
        this.now = now;
        acceptedAt = now;
        levelAt = now;
    }

    void setLimits(MoveLimits limits) {
        this.limits = limits;
    }

    /** Call this first for each report. Returns the time since the last one. */
    double pass(double time, boolean grounded) {
        double elapsed = Math.max(0, time - now);
        now += elapsed;
        inPlan.earn(elapsed, limits.lag());
        inHeight.earn(elapsed, limits.lag());
        pushed.pass(elapsed, now, grounded);
        carried.pass(elapsed, now, grounded);
        lifted.pass(elapsed, now, grounded);
        return elapsed;
    }

    /** This gives no time, or a player could gain speed by leaving and coming back. */
    void teleported() {
        acceptedAt = now;
        levelAt = now;
        fallCost = 0;
    }

    void impulse(Vec3 velocity, double time) {
        pushed.add(velocity.without(up).length(), time + limits.lag());
        lifted.add(Math.abs(velocity.dot(up)), time + limits.lag());
    }

    /** Allows for the speeds of a platform that carries or pushes the player. */
    void ride(double planSpeed, double heightSpeed) {
        carried.keepAtLeast(planSpeed, now);
        lifted.keepAtLeast(heightSpeed, now);
    }

    boolean covers(Vec3 move) {
        return inPlan.covers(timeFor(move.without(up).length())) && inHeight.covers(timeForRise(move.dot(up)));
    }

    /** Pays for an accepted move, whose way was this long in plan. */
    void spend(Vec3 move, double distance) {
        double heightCost = timeForRise(move.dot(up));
        inPlan.spend(timeFor(distance));
        inHeight.spend(heightCost);
        double sample = distance / Math.max(now - acceptedAt, TimeAllowance.REPORT_PERIOD / 2);
        pace = Math.min(topSpeed(), Math.max(sample, 0.8 * pace));
        acceptedAt = now;
        levelAt = move.dot(up) < 0 ? levelAt : now;
        fallCost = move.dot(up) < 0 ? fallCost + heightCost : 0;
    }

    /** How far the player may go in plan at once. */
    double range() {
        return inPlan.seconds() == 0 ? 0 : inPlan.seconds() * topSpeed();
    }

    /** How much later than usual the last report may have been. */
    double delay() {
        return inPlan.delay(limits.lag());
    }

    double pace() {
        return pace;
    }

    double timeFor(double distance) {
        return distance == 0 ? 0 : distance / topSpeed();
    }

    private double topSpeed() {
        return limits.speed() + pushed.speed() + carried.speed();
    }

    private double timeForRise(double rise) {
        double gravity = Math.max(STRONGEST_GRAVITY * meter, limits.gravity());
        double jumpSpeed = Math.max(JUMP_SPEED * meter, Math.sqrt(2 * gravity * limits.jump()));
        double speed = Math.max(limits.speed(), jumpSpeed) + lifted.speed();
        if (rise >= 0) {
            return rise / speed;
        }
        double fallen = Math.max(acceptedAt - levelAt, fallCost) + Math.min(now - acceptedAt, limits.lag());
        return -rise / (speed + Math.min(gravity * fallen, FASTEST_FALL * meter));
    }
}
