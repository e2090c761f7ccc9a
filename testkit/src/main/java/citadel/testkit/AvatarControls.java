package citadel.testkit;

import citadel.map.Vec3;
import citadel.testkit.FakePlayer.ShotResult;
import java.time.Duration;

/** Moves the avatar of a {@link FakePlayer} and shoots with it, and waits for what the server makes of that. */
final class AvatarControls {
    private static final Duration REPORT_PERIOD = Duration.ofMillis(50);
    private static final double REPORT_SECONDS = REPORT_PERIOD.toMillis() / 1e3;
    private static final double LONGEST_INPUT_SECONDS = 0.1;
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
        int before = beginMove();
        player.send(world.move(position, LONGEST_INPUT_SECONDS));
        return endMove(before);
    }

    boolean walkTo(Vec3 goal, double speed) {
        if (!(speed > 0) || !goal.isFinite()) {
            throw new IllegalArgumentException("the speed must be above 0, and the goal must be finite");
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
