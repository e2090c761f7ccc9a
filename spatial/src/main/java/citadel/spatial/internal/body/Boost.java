package citadel.spatial.internal.body;

import citadel.spatial.movement.MoveLimits;
import org.jspecify.annotations.Nullable;

/**
 * The higher {@link Arc} that an impulse or a rising platform allows, in map units and seconds. The client may add a jump
 * to it. It is kept apart from the player's {@link Flight}, so that passing a ledge on the way up does not end it.
 */
final class Boost {
    private @Nullable Arc arc;
    /** The upward speed just after the last impulse, and the time of that. */
    private double speed;

    private double givenAt = Double.NEGATIVE_INFINITY;

    /** The highest upward speed that the arc allows for. */
    private double launchSpeed;

    /** As {@link Flight#highest}. Negative infinity if there is no boost. */
    double highest(double sentAt) {
        return arc == null ? Double.NEGATIVE_INFINITY : arc.at(Flight.arcTime(sentAt));
    }

    void clear() {
        arc = null;
        launchSpeed = 0;
        givenAt = Double.NEGATIVE_INFINITY;
    }

    /**
     * @param ceiling the highest that the feet could get without it
     * @param ground the firm ground that the player is on, or infinity if there is none
     */
    void impulse(double rise, double ceiling, double ground, MoveLimits limits, double now) {
        double gravity = limits.gravity();
        // A player who stays on the ground must not save up the heights of earlier impulses.
        double fastest = Math.max(Flight.jumpSpeed(limits), launchSpeed);
        double from = Math.min(ceiling, ground + fastest * fastest / (2 * gravity));
        double before = Math.max(Flight.jumpSpeed(limits), speed - gravity * (now - givenAt));
        speed = before + rise;
        givenAt = now;
        launchSpeed = Math.max(launchSpeed, speed);
        double apex = from + (speed * speed - before * before) / (2 * gravity);
        arc = new Arc(apex, now + limits.lag() + speed / gravity, gravity);
    }

    /**
     * Call this when the player is on firm ground.
     *
     * @param rise the upward speed of that ground
     */
    void standOn(double ground, double rise, MoveLimits limits, double now, double sentAt) {
        double time = Flight.arcTime(sentAt);
        if (arc != null && time > arc.apexAt() && arc.at(time) < ground + limits.jump()) {
            arc = null;
            launchSpeed = 0;
        }
        // A lagging client may climb on for a while before it hears of an impulse.
        double launch = now <= givenAt + limits.lag() ? speed : rise > 0 ? Flight.jumpSpeed(limits) : 0;
        if (launch > 0) {
            launchSpeed = Math.max(launchSpeed, launch + rise);
            Arc next = Arc.ofJump(ground, launch + rise, limits.gravity(), now);
            arc = arc == null
                    ? next
                    : new Arc(
                            Math.max(next.apex(), arc.at(time)), Math.max(next.apexAt(), arc.apexAt()), next.gravity());
        }
    }
}
