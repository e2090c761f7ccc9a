package citadel.spatial.internal.body;

/**
 * The highest that a player's feet can be at each time after a jump, in map units and seconds. A client may rise as fast
 * as it likes, so the arc is level until its apex.
 */
record Arc(double apex, double apexAt, double gravity) {
    /** The share of gravity that a client must show. Engines lose a little to long frames. */
    private static final double TOLERANCE = 0.9;

    /** A fall need not speed up for longer than this, because engines cap its speed. */
    private static final double SPEEDING_UP = 1.5;

    static Arc ofJump(double height, double speed, double gravity, double time) {
        return new Arc(height + speed * speed / (2 * gravity), time + speed / gravity, gravity);
    }

    double at(double time) {
        double falling = Math.max(0, time - apexAt);
        double speeding = Math.min(falling, SPEEDING_UP);
        return apex - TOLERANCE * gravity * speeding * (falling - speeding / 2);
    }

    /** The speed of a long fall. */
    double finalSpeed() {
        return TOLERANCE * gravity * SPEEDING_UP;
    }

    Arc lowered(double drop) {
        return new Arc(apex - drop, apexAt, gravity);
    }
}
