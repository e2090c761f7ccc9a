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

    /** Negative infinity if there is no boost. */
    double at(double time) {
        return arc == null ? Double.NEGATIVE_INFINITY : arc.at(time);
    }

    void clear() {
        arc = null;
        givenAt = Double.NEGATIVE_INFINITY;
    }

    /** @param ceiling the highest that the feet could get without it */
    void impulse(double rise, double ceiling, MoveLimits limits, double now) {
        double gravity = limits.gravity();
        double before = Math.max(Flight.jumpSpeed(limits), speed - gravity * (now - givenAt));
        speed = before + rise;
        givenAt = now;
        double apex = ceiling + (speed * speed - before * before) / (2 * gravity);
        arc = new Arc(apex, now + limits.lag() + speed / gravity, gravity);
    }

    /**
     * Call this when the player is on firm ground.
     *
     * @param rise the upward speed of that ground
     * @param time as for {@link #at}
     */
    void standOn(double ground, double rise, MoveLimits limits, double now, double time) {
        if (arc != null && time > arc.apexAt() && arc.at(time) < ground + limits.jump()) {
            arc = null;
        }
        // A lagging client may climb on for a while before it hears of an impulse.
        double launch = now <= givenAt + limits.lag() ? speed : rise > 0 ? Flight.jumpSpeed(limits) : 0;
        if (launch > 0) {
            Arc next = Arc.ofJump(ground, launch + rise, limits.gravity(), now);
            arc = arc == null
                    ? next
                    : new Arc(
                            Math.max(next.apex(), arc.at(time)), Math.max(next.apexAt(), arc.apexAt()), next.gravity());
        }
    }
}
