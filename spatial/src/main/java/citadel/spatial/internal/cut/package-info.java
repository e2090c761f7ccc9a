/**
 * Cuts one room's obstacles out of the shared navmesh, exactly and without voxels. Only the polygons that an obstacle
 * touches are copied. The result depends on the current obstacles and not on earlier ones, so removing an obstacle
 * brings back the earlier answers.
 */
@NullMarked
package citadel.spatial.internal.cut;

import org.jspecify.annotations.NullMarked;
