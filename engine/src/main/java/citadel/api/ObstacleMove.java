package citadel.api;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * What {@link World#moveObstacle} does. Start from {@link #to} or {@link #toYaw}.
 *
 * @param center where the middle of the obstacle goes; null to leave it where it is now
 * @param yaw the yaw that it turns to, in radians; null to leave it as it is now. It is not wrapped, so a yaw that is 4π
 *     more than the present one makes two full turns.
 * @param seconds how long the move takes, at a steady speed, up to {@link #MAX_SECONDS}; 0 to move at once
 */
public record ObstacleMove(@Nullable Vec3 center, @Nullable Double yaw, double seconds) {
    /** The longest move, which is over 11 days. */
    public static final int MAX_SECONDS = 1_000_000;

    /** Ends a move that is under way, and leaves the obstacle where it is. */
    public static final ObstacleMove STOP = new ObstacleMove(null, null, 0);

    /** Moves it at once. */
    public static ObstacleMove to(Vec3 center) {
        return new ObstacleMove(center, null, 0);
    }

    /** Turns it at once. */
    public static ObstacleMove toYaw(double yaw) {
        return new ObstacleMove(null, yaw, 0);
    }

    /** Turns it as well. */
    public ObstacleMove withYaw(double yaw) {
        return new ObstacleMove(center, yaw, seconds);
    }

    /** Makes the move smoothly. */
    public ObstacleMove over(double seconds) {
        return new ObstacleMove(center, yaw, seconds);
    }
}
