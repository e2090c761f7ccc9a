package citadel.api;

/**
 * What the server lets a player do, in map units and seconds. The defaults depend on the map, so start from
 * {@link World#limits()}:
 *
 * <pre>{@code
 * world.setLimits(player, world.limits().withSpeed(14));
 * }</pre>
 *
 * @param checks false accepts every finite move, and a shot from anywhere
 * @param speed along the ground, in units a second; it may be infinite, and is 20 metres a second at first
 * @param radius of the player's body, for moves, sight and shots; at first the default agent's
 * @param height of that body; at first the default agent's
 * @param surf whether the player may enter the water of a layered grid
 * @param origin which point of the body the client reports
 * @param reach how far from the middle of the body a shot may start
 * @param rewind the furthest that a shot looks into the past; 0.5 at first
 * @param viewDelay how far behind its newest snapshot the client draws the others
 */
public record PlayerLimits(
        boolean checks,
        double speed,
        double radius,
        double height,
        boolean surf,
        Origin origin,
        double reach,
        double rewind,
        double viewDelay) {
    /** The most that {@link #rewind()} and {@link #viewDelay()} may be, in seconds. Older positions are not kept. */
    public static final double MAX_REWIND = 1;

    /** The point of its body that a client reports. */
    public enum Origin {
        /** The server decides from the point's height above the ground. */
        AUTO,
        /** As Unity and Godot do. */
        FEET,
        /** As Unreal does. */
        CENTER
    }

    public PlayerLimits withChecks(boolean checks) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }

    public PlayerLimits withSpeed(double speed) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }

    public PlayerLimits withSize(double radius, double height) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }

    public PlayerLimits withSurf(boolean surf) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }

    public PlayerLimits withOrigin(Origin origin) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }

    /** Sets {@link #reach()}. Raise it for a third-person camera. */
    public PlayerLimits withReach(double reach) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }

    public PlayerLimits withRewind(double rewind) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }

    public PlayerLimits withViewDelay(double viewDelay) {
        return new PlayerLimits(checks, speed, radius, height, surf, origin, reach, rewind, viewDelay);
    }
}
