package citadel.testkit;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What the client of a simulated avatar asks for. As a real client does, it accounts for all the time that passes, and
 * stands still when the test has given it nothing to do. Lengths are in map units, and times are the game's, in seconds.
 */
final class ClientSteering {
    static final double LONGEST_INPUT = 0.1;

    private static final int POSITIONS = 0;
    private static final int SIMULATED = 2;
    private static final int Z_UP = 1;
    private static final int FLIES = 8;
    // Where the fields are in a body_settings.
    private static final int MODE_AT = 8;
    private static final int FLAGS_AT = 9;
    private static final int SPEED_AT = 35;
    /** In steps. The clock counts whole nanoseconds. */
    private static final double ROUNDING = 1e-3;

    /** The contents of one input. */
    record Input(
            Vec3 velocity,
            double seconds,
            boolean jump,
            @Nullable Double facing) {}

    boolean isSimulated;
    boolean reportsPositions;
    double speedLimit;
    int simHz = 1;

    private UpAxis up = UpAxis.Y;
    private boolean flies;
    private double sentUntil;
    private Vec3 velocity = Vec3.ZERO;
    private boolean jump;
    private @Nullable Double facing;
    private long stepsLeft;

    void readSettings(ByteBuffer body, double now) {
        sentUntil = isSimulated ? sentUntil : now;
        isSimulated = body.get(MODE_AT) == SIMULATED;
        reportsPositions = body.get(MODE_AT) == POSITIONS;
        up = (body.get(FLAGS_AT) & Z_UP) != 0 ? UpAxis.Z : UpAxis.Y;
        flies = (body.get(FLAGS_AT) & FLIES) != 0;
        speedLimit = body.getDouble(SPEED_AT);
    }

    /** The part of a way that the player can choose to go. Unless it flies, the ground decides its height. */
    Vec3 walkablePart(Vec3 way) {
        return flies ? way : way.without(up.direction());
    }

    /** Asks for this in the next steps. The jump is asked for in the first only, and the facing lasts beyond the last. */
    void begin(Vec3 velocity, boolean jump, @Nullable Double facing, long steps) {
        this.velocity = velocity;
        this.jump = jump;
        this.facing = facing;
        stepsLeft = steps;
    }

    /** A player who stands still keeps the facing that the game has given it. */
    void forgetFacing() {
        facing = isBusy() ? facing : null;
    }

    void stop() {
        stepsLeft = 0;
    }

    boolean isBusy() {
        return isSimulated && stepsLeft > 0;
    }

    /** Takes the next input for the time that has passed, or returns null if less than a step is left. */
    @Nullable
    Input next(double now) {
        long due = (long) ((now - sentUntil) * simHz + ROUNDING);
        if (!isSimulated || due == 0) {
            return null;
        }
        long steps = Math.min(due, Math.max(1, (long) (LONGEST_INPUT * simHz)));
        steps = isBusy() ? Math.min(steps, stepsLeft) : steps;
        double seconds = (double) steps / simHz;
        Input input =
                isBusy() ? new Input(velocity, seconds, jump, facing) : new Input(Vec3.ZERO, seconds, false, facing);
        sentUntil += seconds;
        stepsLeft = Math.max(0, stepsLeft - steps);
        jump = false;
        return input;
    }
}
