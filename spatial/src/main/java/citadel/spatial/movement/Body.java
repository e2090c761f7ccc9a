package citadel.spatial.movement;

import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * A capsule or box that falls, walks and slides on a level, in the map's axes and units. It has no mass, and of
 * other actors it meets only the solid ones. Every move is a sweep, so it cannot pass through a solid at any speed. It belongs to one
 * thread.
 */
public interface Body {
    /**
     * What one step hands to the next.
     *
     * @param velocity what the next step starts with, which may be more than {@link #velocity()} at a wall
     * @param floor the normal of the plane that it walks along, or null in the air
     * @param level the height of what it stands on
     * @param carrier as from {@link #standsOn}
     */
    record Motion(Vec3 centre, Vec3 velocity, @Nullable Vec3 floor, double level, long carrier, boolean grounded) {
        public Motion with(Vec3 centre, Vec3 velocity) {
            return new Motion(centre, velocity, floor, level, carrier, grounded);
        }
    }

    /** The position of its centre. */
    Vec3 position();

    /** Its velocity in map units a second. On the ground this is level, even on a slope. */
    Vec3 velocity();

    /** Whether something holds it up. */
    boolean isGrounded();

    /** The id of the obstacle that it stands on, or 0. */
    long standsOn();

    /**
     * Lets the obstacles carry and push it. Call it once after each {@link citadel.spatial.Overlay#advanceTo} that moved
     * any. Its velocity stays relative to what it stands on. Returns the radians by which its carrier has turned.
     */
    double followObstacles();

    /** Whether the next {@link #step} has nothing to do. */
    boolean isResting();

    /** Moves it with no check. If it then overlaps something, the next step takes it out. */
    void place(Vec3 position, Vec3 velocity);

    Motion motion();

    /** Goes back to a motion that this body, or another of the same shape, has had. */
    void restore(Motion motion);

    /** While it floats it has no weight, and its intent steers and brakes it along all three axes. */
    void setFloating(boolean floating);

    /** Applies an impulse. */
    void addVelocity(Vec3 change);

    /** Sets the velocity to steer towards. Its part along the up axis counts only while it floats. Zero brakes on the ground. */
    void setIntent(Vec3 wanted);

    /** Moves it by its velocity, and then updates that velocity. Pass the same number of seconds at each call. */
    void step(double seconds);

    /** Takes it out of any solid that it was placed in, or that has been added since. Each step begins with this. */
    void depenetrate();
}
