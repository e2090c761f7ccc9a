package citadel.spatial.movement;

import citadel.map.UpAxis;
import citadel.map.Vec3;

/**
 * An upright cylinder that takes part in a {@link Crowd}, in the map's axes and units. The game's own actor implements
 * this. The crowd reads where the actor is, and calls back to move it.
 */
public interface CrowdActor {
    /** A number above 0 that no other actor in the crowd has. */
    int id();

    /** The middle of its base. */
    Vec3 feet();

    /** In map units a second. */
    Vec3 velocity();

    /** The distance that others keep from its axis. */
    double radius();

    /** From its feet to its top. */
    double height();

    /** Whether a crowd controls it. This is true from {@link #steer} until {@link #release}. */
    boolean isSteered();

    /**
     * Puts the actor under the crowd's control and moves it.
     *
     * @param teleported whether it got there without crossing the space between, as through a teleporter
     */
    void steer(Vec3 feet, Vec3 velocity, boolean teleported);

    /** Turns the actor towards its velocity for a number of seconds, unless its speed in plan is below the minimum. */
    void turn(UpAxis up, double minSpeed, double seconds);

    /** Ends the crowd's control of the actor, if the crowd has it. */
    void release();

    /** Tells the actor how its order is going. */
    void report(CrowdEvent event);
}
