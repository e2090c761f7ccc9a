package citadel.testkit;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * What a simulated player asks for, in {@link FakePlayer#steer}.
 *
 * @param direction on the map's axes; a length of 1 or more is the player's full speed
 * @param jump whether it jumps once, at the start
 * @param facing a yaw in radians; null to face the way that it walks
 */
public record Intent(Vec3 direction, boolean jump, @Nullable Double facing) {
    /** Standing still. */
    public static final Intent NONE = along(Vec3.ZERO);

    /** Walking, with no jump. */
    public static Intent along(Vec3 direction) {
        return new Intent(direction, false, null);
    }

    public Intent withJump() {
        return new Intent(direction, true, facing);
    }

    public Intent withFacing(double yaw) {
        return new Intent(direction, jump, yaw);
    }
}
