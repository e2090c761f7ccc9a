package citadel.spatial.movement;

import citadel.map.Vec3;

/**
 * What moving obstacles have done to an actor.
 *
 * @param offset how far they have moved it
 * @param turn the radians by which the obstacle under it has turned
 * @param carried whether it stands on one of them
 * @param lifted whether that one has gone up or down
 */
public record Displacement(Vec3 offset, double turn, boolean carried, boolean lifted) {}
