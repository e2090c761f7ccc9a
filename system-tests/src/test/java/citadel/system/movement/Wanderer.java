package citadel.system.movement;

import citadel.map.Vec3;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.Function;

/** Plays at random: chooses a part of the {@link Course}, goes there, and runs and jumps about on it. */
final class Wanderer {
    private static final Vec3 UP = new Vec3(0, 1, 0);
    private static final double LONGEST_WALK = 12;

    /** A place to reach, which may move with the platforms, and how many seconds to stay within a distance of it. */
    private record Stop(Function<List<Block>, Vec3> place, double seconds, double distance) {}

    private final Random random;
    private final Queue<Stop> stops = new ArrayDeque<>();
    private Vec3 aside = Vec3.ZERO;
    private double leaveAt;
    private boolean arrived;
    private double jumpsPerSecond;

    Wanderer(Random random) {
        this.random = random;
    }

    boolean jumps(double seconds) {
        return random.nextDouble() < jumpsPerSecond * seconds;
    }

    Vec3 stick(Vec3 feet, List<Block> platforms, double now, double seconds) {
        if (now >= leaveAt) {
            stops.poll();
            if (stops.isEmpty()) {
                plan();
            }
            arrived = false;
            leaveAt = now + LONGEST_WALK;
        }
        Stop stop = stops.element();
        Vec3 way = stop.place.apply(platforms).minus(feet).without(UP);
        if (!arrived && way.length() < 1) {
            arrived = true;
            leaveAt = now + stop.seconds;
        }
        // It changes its mind about once a second, which also takes it round what is in its way.
        if (random.nextDouble() < seconds) {
            aside = new Vec3(random.nextDouble(-1, 1), 0, random.nextDouble(-1, 1));
        }
        return arrived
                ? way.plus(aside.times(stop.distance)).capped(1)
                : way.unit().plus(aside.times(0.4)).unit();
    }

    private void plan() {
        // The last is a jump in the very frame of each landing.
        jumpsPerSecond = new double[] {0, 0, 0, 0.15, 0.5, 1000}[random.nextInt(6)];
        switch (random.nextInt(7)) {
            case 0 -> {
                pass(-8, -19);
                pass(8, -19);
                pass(random.nextBoolean() ? 22 : 8, -19);
                pass(10, -9);
            }
            case 1 -> {
                pass(23, -12);
                pass(22, -19);
                pass(8, -19);
                pass(-8, -19);
            }
            case 2 -> {
                for (int i = 0; i < 3; i++) {
                    pass(random.nextDouble(-28, -12), random.nextDouble(-28, 28));
                }
            }
            case 3 -> stops.add(new Stop(platforms -> new Vec3(1, 0, 3), 8, 9));
            case 4, 5 -> {
                pass(10, 0);
                ride(0, 1.6);
                pass(20, 0);
                pass(20, random.nextBoolean() ? 8 : -8);
            }
            default -> ride(1 + random.nextInt(2), 2.2);
        }
    }

    private void pass(double x, double z) {
        stops.add(new Stop(platforms -> new Vec3(x, 0, z), 0, 0));
    }

    private void ride(int platform, double distance) {
        stops.add(new Stop(platforms -> platforms.get(platform).center(), random.nextDouble(4, 16), distance));
    }
}
