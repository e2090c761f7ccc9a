package citadel.spatial.internal.body;

import citadel.spatial.movement.MoveLimits;

/**
 * What a player may still do in the air since it was last held up, in map units and seconds.
 *
 * @param base the height that its jump starts from
 * @param startedAt when it was last held up, or last jumped in the air
 * @param airJumps how many it has used
 * @param lowest the lowest that it has been since it began to fall, or infinity if it has not begun
 */
record Flight(Arc arc, double base, double startedAt, int airJumps, double lowest) {
    private static final double RISING = Double.POSITIVE_INFINITY;

    /** A jump from a height. */
    static Flight from(double base, MoveLimits limits, double now) {
        return new Flight(Arc.ofJump(base, jumpSpeed(limits), limits.gravity(), now), base, now, 0, RISING);
    }

    static double jumpSpeed(MoveLimits limits) {
        return Math.sqrt(2 * limits.gravity() * limits.jump());
    }

    Flight afterAirJump(double height, MoveLimits limits, double now) {
        return new Flight(from(height, limits, now).arc, height, now, airJumps + 1, RISING);
    }

    /** A fall from rest that begins at a time, with no jump from the ground left. */
    Flight restingAt(double height, double time) {
        return new Flight(new Arc(height, time, arc.gravity()), Math.min(base, height), time, airJumps, RISING);
    }

    /** Notes a move downwards, and lowers the arc by so much. */
    Flight fallenTo(double height, double drop) {
        return new Flight(arc.lowered(drop), base, startedAt, airJumps, Math.min(lowest, height));
    }
}
