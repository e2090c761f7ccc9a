package citadel.api;

import citadel.map.Marker.Rotation;
import citadel.map.Vec3;

/**
 * Something in a {@link World} that has a position and that clients are told of: an {@link Npc}, or a player's avatar. Its
 * shape is an upright capsule. Use it only from its room's callbacks.
 *
 * <p>The object stays the same while the actor exists, so it can be kept in a field or used as a key. Once the actor is
 * gone, it gives its last state and ignores every change.
 */
public interface Actor {
    /** The highest archetype. The lowest is 0. */
    int MAX_ARCHETYPE = 0xFFFF;

    /** The id that clients see. Avatars count from 1, and NPCs from 0x40000000. */
    int id();

    /** The {@link Player#id} of the player whose avatar this is, or 0 for an NPC. */
    long owner();

    /** Whether it is a player's avatar. If not, it is an {@link Npc}. */
    default boolean isPlayer() {
        return owner() != 0;
    }

    /** Tells clients what to show. That of an avatar is 0 until its client announces one. */
    int archetype();

    /** False once it has been despawned, or its player has left. */
    boolean exists();

    /** The point that clients see: its feet, or its centre if it has a body or its client reports the centre. */
    Vec3 position();

    /** The middle of the capsule, which is a good point to aim or look at. */
    Vec3 center();

    /** In map units a second. */
    Vec3 velocity();

    /** With no rotation, it faces +Z if Y is up, and +X if Z is up. */
    Rotation rotation();

    /** Its {@link #rotation} about the up axis, in radians from -pi to pi, by the right-hand rule. */
    double yaw();

    /**
     * Sets its rotation, which need not have a length of 1. An NPC that walks turns back to face its way. An avatar's
     * client is told, and may turn it again.
     */
    void face(Rotation rotation);

    /** Turns it upright to that {@link #yaw}, as {@link #face(Rotation)} does. */
    void face(double yaw);

    /** Its replicated values, such as health, team or animation. */
    PropertySet properties();

    double radius();

    /** The capsule's height from tip to tip. */
    double height();

    /**
     * Adds to its velocity, in map units a second. An avatar's client is told, and the checks on its moves allow for the
     * change. An NPC needs a body, and takes no impulse during an order.
     */
    void applyImpulse(Vec3 impulse);

    /** Teleports it, and leaves it at rest. */
    default void teleport(Vec3 position) {
        teleport(position, Vec3.ZERO);
    }

    /**
     * Puts it somewhere else without crossing what lies between. An NPC is not checked against walls; its rotation is
     * reset, and it carries on with its order from there. An avatar goes where {@link World#place} would put it.
     *
     * @param velocity an NPC with no order and no body keeps this, and passes through walls
     */
    void teleport(Vec3 position, Vec3 velocity);
}
