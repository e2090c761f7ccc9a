package citadel.spatial.internal.collision;

import citadel.map.Vec3;
import citadel.spatial.collision.Hit;

/**
 * Where a {@link Probe}'s shape meets a solid.
 *
 * @param fraction how much of the displacement the shape can make
 * @param gap the room that is then left between them; below 0, the depth of their overlap
 * @param normal of unit length, from the solid towards the shape
 * @param point where a capsule touches; for a box, its foremost corner, edge or face
 * @param triangle as in {@link Hit}
 * @param obstacle as in {@link Hit}; for a solid actor, the negative of its id
 */
public record ShapeContact(double fraction, double gap, Vec3 normal, Vec3 point, int triangle, long obstacle) {}
