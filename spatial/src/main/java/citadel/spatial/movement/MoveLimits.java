package citadel.spatial.movement;

import citadel.spatial.collision.Collision;

/**
 * The limits that a player's moves are checked against, in map units and seconds.
 *
 * @param speed the most units a second in plan; 0 holds the player still, and infinity is no limit
 * @param radius the radius of the player's capsule
 * @param height the height of that capsule when standing
 * @param surf whether the player may cross the water of a layered grid
 * @param jump the height of the highest jump
 * @param gravity the weakest gravity that the client may have
 * @param airJumps how many more times the player may jump before it lands
 * @param fly whether the player needs nothing to hold it up
 * @param lag the longest delay of reports that is made up for
 */
public record MoveLimits(
        double speed,
        double radius,
        double height,
        boolean surf,
        double jump,
        double gravity,
        int airJumps,
        boolean fly,
        double lag) {
    /** The default speed limit, in metres a second. */
    public static final double DEFAULT_SPEED = 20;

    /** The default jump, in metres. Unreal's starter character jumps 2.5 m, Unity's 1.2 m and Godot's about 1 m. */
    public static final double DEFAULT_JUMP = 2.6;

    /** The default gravity, in metres a second squared. It is Unreal's and Godot's. Unity's starter character has 15. */
    public static final double DEFAULT_GRAVITY = 9.8;

    /** The default lag, in seconds. */
    public static final double DEFAULT_LAG = 1;

    public MoveLimits {
        if (!(speed >= 0 && jump >= 0 && airJumps >= 0 && lag >= 0)) {
            throw new IllegalArgumentException("speed, jump, airJumps and lag must not be negative");
        }
        if (!(radius > 0 && height > 0 && gravity > 0 && Double.isFinite(radius + height + gravity + jump + lag))) {
            throw new IllegalArgumentException(
                    "radius, height and gravity must be above 0, and only speed may be infinite");
        }
    }

    /** The defaults for a map. The size is that of its default agent. */
    public static MoveLimits defaultFor(Collision collision) {
        double meter = collision.frame().unitsPerMeter();
        return new MoveLimits(
                DEFAULT_SPEED * meter,
                collision.agent().radius(),
                collision.agent().height(),
                false,
                DEFAULT_JUMP * meter,
                DEFAULT_GRAVITY * meter,
                0,
                false,
                DEFAULT_LAG);
    }

    public MoveLimits withSpeed(double speed) {
        return new MoveLimits(speed, radius, height, surf, jump, gravity, airJumps, fly, lag);
    }

    public MoveLimits withSurf(boolean surf) {
        return new MoveLimits(speed, radius, height, surf, jump, gravity, airJumps, fly, lag);
    }

    public MoveLimits withJumps(double jump, double gravity, int airJumps) {
        return new MoveLimits(speed, radius, height, surf, jump, gravity, airJumps, fly, lag);
    }

    public MoveLimits withFly(boolean fly) {
        return new MoveLimits(speed, radius, height, surf, jump, gravity, airJumps, fly, lag);
    }

    public MoveLimits withLag(double lag) {
        return new MoveLimits(speed, radius, height, surf, jump, gravity, airJumps, fly, lag);
    }
}
