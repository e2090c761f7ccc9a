package citadel.spatial.internal.body;

import citadel.map.Vec3;
import citadel.spatial.collision.Shape;

/**
 * A move of a player's core from one report to the next.
 *
 * @param present where the server had the core just before; it differs from {@code from} if obstacles have moved the player
 * @param pushed whether an obstacle has pushed the player since the last report
 */
public record CoreMove(Shape core, Vec3 from, Vec3 to, Vec3 present, boolean pushed) {}
