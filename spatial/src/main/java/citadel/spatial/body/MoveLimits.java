package citadel.spatial.body;

import citadel.spatial.collision.Collision;

/**
 * In map units.
 *
 * @param speed a second; 0 holds the player still in plan, and infinity is no limit
 * @param radius of the player's capsule
 * @param height of that capsule when standing
 * @param surf whether the player may take to the water of a layered grid
 */
public record MoveLimits(double speed, double radius, double height, boolean surf) {
    /** In metres a second. */
    public static final double DEFAULT_SPEED = 20;

    public MoveLimits {
        if (!(speed >= 0 && radius > 0 && height > 0 && Double.isFinite(radius + height))) {
            throw new IllegalArgumentException("speed must not be negative, and radius and height must be above 0");
        }
    }

    public MoveLimits(double speed, double radius, double height) {
        this(speed, radius, height, false);
    }

    /** 20 m/s, and the size of the map's agent. */
    public static MoveLimits defaultFor(Collision collision) {
        return new MoveLimits(
                DEFAULT_SPEED * collision.frame().unitsPerMeter(),
                collision.agent().radius(),
                collision.agent().height());
    }
}
