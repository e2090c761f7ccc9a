package citadel.spatial.movement;

import citadel.spatial.collision.Collision;

/**
 * The limits that a player's moves are checked against, in map units.
 *
 * @param speed the most units a second in plan; 0 holds the player still, and infinity is no limit
 * @param radius the radius of the player's capsule
 * @param height the height of that capsule when standing
 * @param surf whether the player may cross the water of a layered grid
 */
public record MoveLimits(double speed, double radius, double height, boolean surf) {
    /** The default speed limit, in metres a second. */
    public static final double DEFAULT_SPEED = 20;

    public MoveLimits {
        if (!(speed >= 0 && radius > 0 && height > 0 && Double.isFinite(radius + height))) {
            throw new IllegalArgumentException("speed must not be negative, and radius and height must be above 0");
        }
    }

    public MoveLimits(double speed, double radius, double height) {
        this(speed, radius, height, false);
    }

    /** The defaults for a map: {@link #DEFAULT_SPEED}, and the size of its default agent. */
    public static MoveLimits defaultFor(Collision collision) {
        return new MoveLimits(
                DEFAULT_SPEED * collision.frame().unitsPerMeter(),
                collision.agent().radius(),
                collision.agent().height());
    }
}
