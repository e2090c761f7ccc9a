package citadel.api;

import citadel.map.Vec3;

/**
 * Where a ray met an actor, which counts as an upright cylinder.
 *
 * @param point for a lag-compensated ray, this is on the actor as the shooter saw it
 * @param distance from the ray's origin, in map units; 0 if it starts inside the actor
 */
public record ActorHit(Actor actor, Vec3 point, double distance) {}
