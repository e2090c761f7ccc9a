package citadel.spatial.internal.body;

import java.util.ArrayList;
import java.util.List;

/**
 * Speed beyond the limit that impulses or a platform have given a player, in map units and seconds. The server does not
 * know the client's friction. So each gain lasts until the client has had time to use it and has landed, and then fades.
 */
public final class ExtraSpeed {
    /** How long a client may slide at the full speed. */
    private static final double SLIDE = 1;

    /** In metres a second squared. */
    private static final double FRICTION = 10;

    /** Further gains are added to the last of these. */
    private static final int MAX_GAINS = 16;

    /** A gain that has not begun to fade. */
    private record Gain(double speed, double lastsUntil) {}

    private final double friction;
    private final List<Gain> gains = new ArrayList<>();
    private double fading;

    public ExtraSpeed(double unitsPerMeter) {
        friction = FRICTION * unitsPerMeter;
    }

    public double speed() {
        double speed = fading;
        for (int i = 0; i < gains.size(); i++) {
            speed += gains.get(i).speed;
        }
        return speed;
    }

    /** Adds speed, which the reports of even a lagging client show by the time {@code knownAt}. */
    public void add(double more, double knownAt) {
        if (more > 0) {
            gains.add(new Gain(more, knownAt + SLIDE));
        }
        if (gains.size() > MAX_GAINS) {
            Gain newest = gains.remove(MAX_GAINS);
            Gain last = gains.remove(MAX_GAINS - 1);
            gains.add(new Gain(last.speed + newest.speed, newest.lastsUntil));
        }
    }

    /** Replaces the speed, unless that would take away more than friction does. */
    void keepAtLeast(double least, double now) {
        if (least > 0 && least >= speed() * 0.99) {
            gains.clear();
            fading = 0;
            add(least, now);
        }
    }

    /**
     * Call this for each report.
     *
     * @param elapsed the time since the last one
     * @param grounded whether something held the player up then
     */
    public void pass(double elapsed, double now, boolean grounded) {
        fading = Math.max(0, fading - friction * elapsed);
        while (grounded && !gains.isEmpty() && gains.get(0).lastsUntil < now) {
            Gain gain = gains.remove(0);
            fading += Math.max(0, gain.speed - friction * Math.min(elapsed, now - gain.lastsUntil));
        }
    }
}
