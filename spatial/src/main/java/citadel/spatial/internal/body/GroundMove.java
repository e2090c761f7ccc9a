package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.ShapeContact;
import org.jspecify.annotations.Nullable;

/**
 * Moves a body that stands on something. It keeps its speed in plan on slopes, steps up what it can, and slides along
 * anything else as if that were upright. After each stride it comes down on to the ground again.
 */
final class GroundMove {
    /** The length of a stride, in radii. Short strides follow stairs at any usual speed. */
    private static final double STRIDE = 0.5;

    private static final int MAX_STRIDES = 64;
    private static final int MAX_CONTACTS = 8;
    /** The lift for a step is halved this many times, to pass under a low lintel. */
    private static final int LOWER_LIFTS = 2;

    /** How far a step must take the body past an edge, in skins. */
    private static final double TOEHOLD = 4;

    private final BodyState state;
    private final GroundSupport support;
    private final Vec3 up;
    private final double radius;
    /** Whether it has weight. A weightless body does not follow the ground down. */
    private final boolean heavy;

    GroundMove(BodyState state, boolean heavy) {
        this.state = state;
        this.support = state.support;
        this.up = state.up;
        this.radius = state.probe.shape().radius();
        this.heavy = heavy;
    }

    /** Returns the time that is left if the ground ends. */
    double run(double time) {
        state.velocity = state.velocity.without(up);
        double distance = state.velocity.length() * time;
        int strides = (int) Math.max(1, Math.min(MAX_STRIDES, Math.ceil(distance / (STRIDE * radius))));
        double drop = support.climb + distance / strides * support.gradient;
        for (int stride = 1; stride <= strides; stride++) {
            double level = state.level;
            stride(time / strides);
            if (heavy) {
                double lowest = Math.min(level, state.level) - drop;
                state.settle(state.level - lowest + radius, lowest);
            } else {
                state.touchDown();
            }
            if (state.floor == null) {
                return time * (strides - stride) / strides;
            }
        }
        return 0;
    }

    private void stride(double time) {
        Vec3 wish = state.velocity;
        Vec3 lastWall = null;
        double left = time;
        for (int i = 0; i < MAX_CONTACTS && left > 0 && !state.velocity.isZero(); i++) {
            Vec3 floor = state.floor == null ? up : state.floor;
            Vec3 inPlan = state.velocity.times(left);
            double height = state.position.dot(up);
            ShapeContact contact = state.go(inPlan.minus(up.times(inPlan.dot(floor) / floor.dot(up))));
            state.level += state.position.dot(up) - height;
            if (contact == null) {
                return;
            }
            left *= 1 - contact.fraction();
            if (support.isWalkable(contact.normal()) && support.holds(contact, state.level)) {
                state.standOn(contact);
                continue;
            }
            // The line in which the obstruction meets the floor, as a wall in plan.
            Vec3 wall = contact.normal()
                    .minus(floor.times(contact.normal().dot(up) / floor.dot(up)))
                    .unit();
            double stepTime = Math.min(left, STRIDE / 2 * radius / state.velocity.length());
            if (stepUp(state.velocity.times(stepTime), wall)) {
                left -= stepTime;
                continue;
            }
            state.blocked = true;
            state.velocity = slide(wish, wall, lastWall);
            lastWall = wall;
        }
    }

    /** This always clips the original move and never an earlier slide, so that a body comes to rest in a corner. */
    private static Vec3 slide(Vec3 wish, Vec3 wall, @Nullable Vec3 lastWall) {
        Vec3 slide = BodyState.clip(wish, wall);
        double negligible = 1e-6 * wish.length();
        return slide.length() < negligible || (lastWall != null && slide.dot(lastWall) < -negligible)
                ? Vec3.ZERO
                : slide;
    }

    /** Goes up, forward and down. Returns false, with nothing changed, unless that gets past the wall and on to support. */
    private boolean stepUp(Vec3 wish, Vec3 wall) {
        // However slow the body is, it must get far enough over an edge to stand on it.
        Vec3 forward = wish.minus(wall.times(Math.max(0, TOEHOLD * state.probe.skin() + wish.dot(wall))));
        Vec3 start = state.position;
        double room =
                state.probe.advance(start, up.times(support.climb)).minus(start).dot(up);
        for (int halvings = 0; halvings <= LOWER_LIFTS; halvings++) {
            double lift = room / (1 << halvings);
            Vec3 raised = start.plus(up.times(lift));
            Vec3 ahead = slideInPlan(raised, forward);
            if (ahead.minus(raised).dot(wall) < 0.01 * forward.dot(wall)) {
                state.position = ahead;
                ShapeContact landing = state.go(up.times(-lift - support.climb));
                if (landing != null && support.holds(landing, state.level)) {
                    state.standOn(landing);
                    return true;
                }
                state.position = start;
            }
        }
        return false;
    }

    /** Slides once, so that a wall beside the stairs does not stop the step. */
    private Vec3 slideInPlan(Vec3 from, Vec3 move) {
        ShapeContact contact = state.probe.sweep(from, move);
        if (contact == null) {
            return from.plus(move);
        }
        Vec3 wall = contact.normal().without(up).unit();
        return state.probe.advance(
                from.plus(move.times(contact.fraction())), BodyState.clip(move.times(1 - contact.fraction()), wall));
    }
}
