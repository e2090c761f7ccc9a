package citadel.spatial.internal.body;

import citadel.spatial.movement.MoveLimits;

/**
 * What a player may still do in the air since it was last held up, in map units and seconds.
 *
 * @param base the height that its jump starts from
 * @param startedAt when it was last held up, or last jumped in the air
 * @param travelTime what its moves since then take at the speed limit; at least this has passed for its client
 * @param airJumps how many it has used
 * @param lowest the lowest that it has been since it began to fall, or infinity if it has not begun
 */
record Flight(Arc arc, double base, double startedAt, double travelTime, int airJumps, double lowest) {
    /** How long after walking off an edge a player may still jump. */
    private static final double LATE_JUMP = 0.2;

    private static final double RISING = Double.POSITIVE_INFINITY;

    /** A jump from a height. */
    static Flight from(double base, MoveLimits limits, double now) {
        return new Flight(Arc.ofJump(base, jumpSpeed(limits), limits.gravity(), now), base, now, 0, 0, RISING);
    }

    static double jumpSpeed(MoveLimits limits) {
        return Math.sqrt(2 * limits.gravity() * limits.jump());
    }

    /** The time at which to read an {@link Arc}, for a report that was made no earlier than {@code sentAt}. */
    static double arcTime(double sentAt) {
        return sentAt - LATE_JUMP;
    }

    /** The highest that the feet can be in a report that was made no earlier than a time. */
    double highest(double sentAt) {
        return arc.at(arcTime(Math.max(sentAt, startedAt + travelTime)));
    }

    Flight afterTravel(double seconds) {
        return new Flight(arc, base, startedAt, travelTime + seconds, airJumps, lowest);
    }

    Flight afterAirJump(double height, MoveLimits limits, double now) {
        return new Flight(from(height, limits, now).arc, height, now, 0, airJumps + 1, RISING);
    }

    /** A fall from rest that begins at a time, with no jump from the ground left. */
    Flight restingAt(double height, double time) {
        return new Flight(new Arc(height, time, arc.gravity()), Math.min(base, height), time, 0, airJumps, RISING);
    }

    /** Notes a move downwards, and lowers the arc by so much. */
    Flight fallenTo(double height, double drop) {
        return new Flight(arc.lowered(drop), base, startedAt, travelTime, airJumps, Math.min(lowest, height));
    }
}
