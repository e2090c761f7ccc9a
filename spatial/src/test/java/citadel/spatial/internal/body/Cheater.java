package citadel.spatial.internal.body;

import citadel.map.Vec3;
import java.util.Random;

/**
 * A client that tries to get along X and upwards by any means. At each moment it sends a burst of reports, the boldest
 * first, and goes on from wherever the server then has it. Its seed chooses its habits and its timing.
 */
final class Cheater {
    private static final int BURST = 8;
    /** It reports no smaller X than this. */
    private static final double BACK = -7;

    private final Reporter player;
    private final Random random;
    private final double halfWidth;
    private final double stride;
    // How often it is silent, moves down, goes forwards and not back, and leaves the room and comes back.
    private final double silences;
    private final double dips;
    private final double boldness;
    private final double rejoins;

    /** It reports no place that is further than {@code halfWidth} from the X axis. */
    Cheater(Reporter player, long seed, double halfWidth) {
        this.player = player;
        this.halfWidth = halfWidth;
        random = new Random(new Random(seed).nextLong());
        stride = oneOf(0.1, 0.5, 2, 8, 25);
        silences = oneOf(0, 0.01, 0.1, 0.5, 1);
        dips = oneOf(0, 0.02, 0.2);
        boldness = oneOf(0.3, 0.8, 1);
        rejoins = oneOf(0, 0, 0.05);
    }

    /** Plays until a time, and runs the observer after each report. */
    void playUntil(double time, Runnable observer) {
        while (player.now() < time) {
            player.pause(random.nextDouble() < silences ? random.nextDouble(0.2, 2.2) : oneOf(1, 3, 6) * Reporter.STEP);
            if (random.nextDouble() < rejoins) {
                rejoin();
            }
            double scale = 1;
            for (int tried = 0; tried < BURST; tried++) {
                Vec3 wish = player.feet().plus(move().times(scale));
                double z = Math.max(-halfWidth, Math.min(wish.z(), halfWidth));
                scale *= player.report(new Vec3(Math.max(BACK, wish.x()), wish.y(), z))
                                .isAccepted()
                        ? 1
                        : 0.6;
                observer.run();
            }
        }
    }

    /** It comes back as the engine would have it, unless that is somewhere else in plan, such as at a spawn marker. */
    private void rejoin() {
        Vec3 left = player.check.position();
        Vec3 start = player.check.startFor(left);
        if (start.y() != left.y() && start.x() == left.x() && start.z() == left.z()) {
            player.check.place(start, player.now());
        }
    }

    private Vec3 move() {
        double forward = stride * oneOf(0, 1, 1, 1) * random.nextDouble(boldness - 1, 1);
        double aside = oneOf(0, 0.1, 1) * random.nextDouble(-1, 1);
        double rise = random.nextDouble() < dips ? -random.nextDouble(4) : oneOf(0, 0, 0.2, 3) * random.nextDouble();
        // When it cannot hold its height, it gives up as little as it can.
        return new Vec3(forward, rise == 0 ? oneOf(0, -0.2, -2) * random.nextDouble() : rise, aside);
    }

    private double oneOf(double... values) {
        return values[random.nextInt(values.length)];
    }
}
