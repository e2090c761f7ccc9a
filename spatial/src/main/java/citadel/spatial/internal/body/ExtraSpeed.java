package citadel.spatial.internal.body;

/**
 * Speed beyond the limit that an impulse or a platform has given a player, in map units and seconds. The server does not
 * know the client's friction. So the speed lasts until the client has had time to use it and has landed, and then fades.
 */
public final class ExtraSpeed {
    /** How long a client may slide at the full speed. */
    private static final double SLIDE = 1;

    /** In metres a second squared. */
    private static final double FRICTION = 10;

    private final double friction;
    private double speed;
    private double lastsUntil;
    private boolean fading;

    public ExtraSpeed(double unitsPerMeter) {
        friction = FRICTION * unitsPerMeter;
    }

    public double speed() {
        return speed;
    }

    /** Adds speed, which the reports of even a lagging client show by the time {@code knownAt}. */
    public void add(double more, double knownAt) {
        if (more > 0) {
            speed += more;
            lastsUntil = Math.max(lastsUntil, knownAt + SLIDE);
            fading = false;
        }
    }

    /** Replaces the speed, unless that would take away more than friction does. */
    void keepAtLeast(double least, double now) {
        if (least > 0 && least >= speed * 0.99) {
            speed = 0;
            add(least, now);
        }
    }

    /** Call this for each report, with the time since the last one. */
    public void pass(double elapsed, double now, boolean grounded) {
        fading |= grounded && now - elapsed > lastsUntil;
        if (fading) {
            speed = Math.max(0, speed - friction * elapsed);
        }
    }
}
