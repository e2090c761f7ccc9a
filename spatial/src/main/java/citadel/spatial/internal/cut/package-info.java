/**
 * Cuts one room's obstacles out of the shared navmesh, exactly and with no voxels. Only the polygons that an obstacle
 * touches are copied. What they become depends on the obstacles that are there and not on those that have been, so
 * removing one brings back the earlier answers.
 */
@NullMarked
package citadel.spatial.internal.cut;

import org.jspecify.annotations.NullMarked;
