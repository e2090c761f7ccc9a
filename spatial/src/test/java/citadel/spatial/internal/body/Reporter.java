package citadel.spatial.internal.body;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Vec3;
import citadel.spatial.Level;
import citadel.spatial.Overlay;
import citadel.spatial.movement.MoveLimits;
import citadel.spatial.movement.MoveValidator;
import citadel.spatial.movement.MoveVerdict;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;

/** One client in a room that steps 60 times a second, in metres with Y up. Its methods take and give the feet. */
final class Reporter {
    static final double STEP = 1.0 / 60;
    static final int ACTOR = 1;

    final Overlay room;
    final MoveValidator check;
    final MoveLimits defaults;

    /** Runs at each step, with the time. */
    DoubleConsumer script = time -> {};

    double turned;
    int corrections;

    private final Vec3 lift;
    private long steps;

    /** The client reports the point that is so high above its feet. */
    Reporter(Level level, double lift, Vec3 feet) {
        this.lift = new Vec3(0, lift, 0);
        room = new Overlay(level);
        defaults = MoveLimits.defaultFor(room.collision());
        check = room.rules().newMoveValidator(defaults, feet.plus(this.lift), 0);
        check.setAvatar(ACTOR, lift, false);
    }

    /** The height of a jump at a time after it began. It goes on below 0. */
    static double arc(double height, double gravity, double time) {
        return time < 0 ? 0 : Math.sqrt(2 * gravity * height) * time - gravity * time * time / 2;
    }

    double now() {
        return steps * STEP;
    }

    Vec3 feet() {
        return check.position().minus(lift);
    }

    void place(Vec3 feet) {
        check.place(feet.plus(lift), now());
    }

    void pause(double seconds) {
        for (long left = Math.round(seconds / STEP); left > 0; left--) {
            steps++;
            if (room.advanceTo(now())) {
                turned += check.followObstacles();
            }
            script.accept(now());
            corrections += check.advance(now()) ? 1 : 0;
        }
    }

    MoveVerdict report(Vec3 feet) {
        return check.check(feet.plus(lift), now());
    }

    /** Reports a path from time 0 until a move is refused. Returns the time of that, or NaN. */
    double refusedAt(double seconds, int rate, DoubleFunction<Vec3> path) {
        for (int i = 1; i <= Math.round(seconds * rate); i++) {
            pause(1.0 / rate);
            if (!report(path.apply((double) i / rate)).isAccepted()) {
                return (double) i / rate;
            }
        }
        return Double.NaN;
    }

    void assertFollows(double seconds, int rate, DoubleFunction<Vec3> path) {
        assertThat(refusedAt(seconds, rate, path))
                .as("the time of a refusal at %d reports a second, near %s", rate, feet())
                .isNaN();
    }
}
