package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.internal.collision.ShapeContact;

/** Moves a body through the air, sliding along what it meets, until it lands. */
final class AirMove {
    private static final int MAX_CONTACTS = 5;

    private AirMove() {}

    /** Returns the time that is left if the body lands, and otherwise 0. */
    static double run(BodyState state, double time) {
        Vec3 up = state.up;
        Vec3 older = Vec3.ZERO;
        Vec3 last = Vec3.ZERO;
        double left = time;
        for (int i = 0; i < MAX_CONTACTS; i++) {
            ShapeContact contact = state.go(state.velocity.times(left));
            if (contact == null) {
                break;
            }
            left *= 1 - contact.fraction();
            Vec3 normal = contact.normal();
            if (state.support.isWalkable(normal)) {
                state.standOn(contact);
                state.velocity = state.velocity.without(up);
                return left;
            }
            state.blocked = true;
            Vec3 velocity = state.velocity;
            // Pushing against a steep slope must not lift the body, or it could climb one by steering in the air.
            if (normal.dot(up) > 0) {
                velocity = BodyState.clip(velocity, normal.without(up).unit());
            }
            velocity = BodyState.clip(velocity, normal);
            double negligible = -1e-9 * state.velocity.length();
            if (velocity.dot(last) < negligible) {
                velocity = alongCrease(state, normal, last, older);
            } else if (velocity.dot(older) < negligible) {
                velocity = alongCrease(state, normal, older, last);
            }
            state.velocity = velocity;
            older = last;
            last = normal;
        }
        if (state.velocity.dot(up) <= 0) {
            state.touchDown();
        }
        if (state.floor != null) {
            state.velocity = state.velocity.without(up);
        }
        return 0;
    }

    /** The velocity along two surfaces at once, or zero if a third surface blocks that. */
    private static Vec3 alongCrease(BodyState state, Vec3 first, Vec3 second, Vec3 third) {
        double rise = state.velocity.dot(state.up);
        Vec3 velocity = BodyState.alongCrease(state.velocity, first, second);
        if (velocity.dot(state.up) > Math.max(0, rise) + 1e-9 * velocity.length()) {
            velocity = BodyState.alongCrease(state.up.times(rise), first, second);
        }
        return velocity.dot(third) < -1e-9 * velocity.length() ? Vec3.ZERO : velocity;
    }
}
