package citadel.api;

import org.jspecify.annotations.Nullable;

/**
 * The physics body that {@link Npc#attachBody} makes, in map units and seconds. A component that is null takes its default,
 * scaled to the map. Start from {@link #CAPSULE} or {@link #BOX}, since later versions may add components.
 *
 * @param box true for a box along the map's axes that is twice the radius wide, false for an upright capsule
 * @param radius from 0.01 to 50 times the default, which is 0.3 m, or on a 2D map the agent's
 * @param height from tip to tip, up to 200 default radii; by default 0.9 m, or on a 2D map the agent's
 * @param gravity the downward acceleration; by default 9.8 m/s²
 * @param buoyancy an upward acceleration
 * @param drag the share of its velocity that it loses in a second
 * @param maxSpeed a limit on the whole velocity; by default 20 m/s
 * @param climb the highest step that it takes; by default the agent's
 * @param slope the steepest ground that it stands on, from 0 to 89 degrees; by default the agent's
 */
public record BodySpec(
        boolean box,
        @Nullable Double radius,
        @Nullable Double height,
        @Nullable Double gravity,
        double buoyancy,
        double drag,
        @Nullable Double maxSpeed,
        @Nullable Double climb,
        @Nullable Double slope) {
    /** A capsule with every default. It suits characters. */
    public static final BodySpec CAPSULE = new BodySpec(false, null, null, null, 0, 0, null, null, null);

    /** A box with every default. It suits crates. */
    public static final BodySpec BOX = new BodySpec(true, null, null, null, 0, 0, null, null, null);

    public BodySpec withSize(double radius, double height) {
        return new BodySpec(box, radius, height, gravity, buoyancy, drag, maxSpeed, climb, slope);
    }

    /** Sets {@link #gravity()}. A negative value pulls upwards. */
    public BodySpec withGravity(double gravity) {
        return new BodySpec(box, radius, height, gravity, buoyancy, drag, maxSpeed, climb, slope);
    }

    public BodySpec withBuoyancy(double buoyancy) {
        return new BodySpec(box, radius, height, gravity, buoyancy, drag, maxSpeed, climb, slope);
    }

    public BodySpec withDrag(double drag) {
        return new BodySpec(box, radius, height, gravity, buoyancy, drag, maxSpeed, climb, slope);
    }

    /** Sets {@link #maxSpeed()}. 0 holds the body still. */
    public BodySpec withMaxSpeed(double maxSpeed) {
        return new BodySpec(box, radius, height, gravity, buoyancy, drag, maxSpeed, climb, slope);
    }

    public BodySpec withClimb(double climb) {
        return new BodySpec(box, radius, height, gravity, buoyancy, drag, maxSpeed, climb, slope);
    }

    public BodySpec withSlope(double slope) {
        return new BodySpec(box, radius, height, gravity, buoyancy, drag, maxSpeed, climb, slope);
    }
}
