package citadel.testkit;

import citadel.map.Vec3;
import citadel.testkit.FakePlayer.ShotResult;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Moves the avatar of a {@link FakePlayer} and shoots with it, and waits for what the server makes of that. */
final class AvatarControls {
    private static final Duration REPORT_PERIOD = Duration.ofMillis(50);
    private static final double REPORT_SECONDS = REPORT_PERIOD.toMillis() / 1e3;
    /** How near its goal a simulated avatar must come. */
    private static final double ARRIVAL_CM = 1;
    /** One that rides an obstacle may never come to rest. */
    private static final Duration LONGEST_COAST = Duration.ofSeconds(1);
    /** A server sends at most ten corrections a second. The extra millisecond covers its rounding. */
    private static final Duration CORRECTION_PERIOD = Duration.ofMillis(101);

    private final TestEngine engine;
    private final FakePlayer player;
    private final ClientWorld world;
    /** The game's time from which a refused move would be corrected at once. */
    private Duration correctableAt = Duration.ZERO;

    AvatarControls(TestEngine engine, FakePlayer player, ClientWorld world) {
        this.engine = engine;
        this.player = player;
        this.world = world;
    }

    boolean moveTo(Vec3 position) {
        if (world.steering.isSimulated) {
            return walkTo(position, Double.POSITIVE_INFINITY);
        }
        int before = beginMove();
        player.send(world.move(position, ClientSteering.LONGEST_INPUT));
        return endMove(before);
    }

    boolean walkTo(Vec3 goal, double speed) {
        if (!(speed > 0) || !goal.isFinite()) {
            throw new IllegalArgumentException("the speed must be above 0, and the goal must be finite");
        }
        if (world.steering.isSimulated) {
            return steerTo(goal, speed);
        }
        int before = beginMove();
        Vec3 start = world.position();
        long steps = (long) Math.ceil(start.distanceTo(goal) / (speed * REPORT_SECONDS));
        for (long step = 1; step <= steps && world.corrections == before; step++) {
            engine.advance(REPORT_PERIOD);
            if (world.corrections == before) {
                requireAvatar();
                player.send(world.move(start.lerp(goal, (double) step / steps), REPORT_SECONDS));
            }
        }
        return endMove(before);
    }

    void steer(Intent intent, Duration time) {
        requireAvatar();
        Double facing = intent.facing();
        if (!intent.direction().isFinite() || (facing != null && !Double.isFinite(facing)) || time.isNegative()) {
            throw new IllegalArgumentException(
                    "the direction and the facing must be finite, and the time not negative");
        }
        awaitSnapshot();
        if (!world.steering.isSimulated) {
            throw new AssertionError(
                    "only a simulated player can steer; the game must set the limit movement to \"simulated\"");
        }
        long steps = Math.max(1, Math.round(time.toNanos() / 1e9 * world.steering.simHz));
        world.steering.begin(
                intent.direction().capped(1).times(world.steering.speedLimit), intent.jump(), facing, steps);
        runIntent(() -> false);
    }

    /** A slope or a wall may leave it short of the goal, so it tries again for as long as that halves the distance. */
    private boolean steerTo(Vec3 goal, double speed) {
        awaitSnapshot();
        ClientSteering steering = world.steering;
        int before = world.corrections;
        double mostLeft = Double.POSITIVE_INFINITY;
        while (world.corrections == before && steering.isSimulated && steering.speedLimit > 0) {
            Vec3 way = steering.walkablePart(goal.minus(world.position()));
            boolean arrived = way.length() * world.centimetresPerUnit <= ARRIVAL_CM;
            if (arrived || way.length() > mostLeft) {
                return arrived;
            }
            mostLeft = way.length() / 2;
            long steps =
                    Math.max(1, (long) Math.ceil(way.length() / Math.min(speed, steering.speedLimit) * steering.simHz));
            steering.begin(way.times((double) steering.simHz / steps), false, null, steps);
            runIntent(() -> world.corrections != before);
            coast();
        }
        return false;
    }

    /** A body takes a moment to stop, and makes up in it what it lost in starting. */
    private void coast() {
        Duration end = engine.elapsed().plus(LONGEST_COAST);
        double movedCm;
        do {
            Vec3 from = world.position();
            // The first snapshot may not show the inputs that go out meanwhile.
            awaitSnapshot();
            awaitSnapshot();
            movedCm = world.steering.walkablePart(world.position().minus(from)).length() * world.centimetresPerUnit;
        } while (movedCm > ARRIVAL_CM / 4 && engine.elapsed().compareTo(end) < 0);
    }

    private void runIntent(BooleanSupplier isInterrupted) {
        while (world.steering.isBusy() && !isInterrupted.getAsBoolean() && player.isConnected()) {
            engine.advance(Duration.ofSeconds(1).dividedBy(world.steering.simHz));
        }
        world.steering.stop();
        player.awaitAnswer(world::isUpToDate);
    }

    /** What the game has just done to the avatar, or to its limits, comes with the next snapshot. */
    private void awaitSnapshot() {
        int latest = world.latestSnapshotId();
        player.awaitAnswer(() -> world.latestSnapshotId() != latest);
    }

    ShotResult shoot(Vec3 origin, Vec3 direction) {
        requireAvatar();
        player.send(world.shot(origin, direction));
        player.awaitAnswer(() -> world.shotResult != null);
        if (world.shotResult == null) {
            throw new AssertionError("the server dropped the shot");
        }
        return world.shotResult;
    }

    /** Waits until the server would tell of a refusal, and returns the number of corrections so far. */
    private int beginMove() {
        engine.advance(correctableAt.minus(engine.elapsed()));
        requireAvatar();
        return world.corrections;
    }

    /** Returns whether the server has accepted every move since {@link #beginMove}. */
    private boolean endMove(int correctionsBefore) {
        boolean accepted = player.awaitAnswer(world::isUpToDate) && world.corrections == correctionsBefore;
        if (!accepted && !world.movesByInputs) {
            correctableAt = engine.elapsed().plus(CORRECTION_PERIOD);
        }
        return accepted;
    }

    private void requireAvatar() {
        if (world.avatarId == 0) {
            throw new AssertionError("the player has no avatar; call spawn() first");
        }
    }
}
