package citadel.engine.world;

import citadel.map.Marker.Rotation;
import citadel.map.UpAxis;
import citadel.map.Vec3;

/** Turns an actor about the up axis. Unturned, it faces +Z where Y is up, as in Unity, and +X where Z is, as in Unreal. */
final class Facing {
    private static final double RADIANS_PER_SECOND = 4 * Math.PI;
    /** A smaller turn is not worth a place in a snapshot. */
    private static final double NEGLIGIBLE = 1e-4;

    private Facing() {}

    /** Turns toward its velocity, unless that is under {@code leastSpeed} in plan. */
    static void turn(WorldActor actor, UpAxis up, double leastSpeed, double seconds) {
        Vec3 velocity = actor.velocity();
        double forward = up == UpAxis.Y ? velocity.z() : velocity.x();
        double aside = up == UpAxis.Y ? velocity.x() : velocity.y();
        if (forward * forward + aside * aside <= leastSpeed * leastSpeed) {
            return;
        }
        Rotation rotation = actor.rotation();
        double yaw = 2 * StrictMath.atan2(up == UpAxis.Y ? rotation.y() : rotation.z(), rotation.w());
        double wanted = StrictMath.atan2(aside, forward) - yaw;
        wanted -= 2 * Math.PI * Math.rint(wanted / (2 * Math.PI));
        if (Math.abs(wanted) > NEGLIGIBLE) {
            double most = RADIANS_PER_SECOND * seconds;
            double half = (yaw + Math.max(-most, Math.min(wanted, most))) / 2;
            float sine = (float) StrictMath.sin(half);
            float cosine = (float) StrictMath.cos(half);
            actor.setRotation(up == UpAxis.Y ? new Rotation(0, sine, 0, cosine) : new Rotation(0, 0, sine, cosine));
        }
    }
}
