/** Turns a map into Detour tiles, by voxels in 3D and by exact polygons in 2D, and the tiles into one mesh. */
@NullMarked
package citadel.spatial.internal.bake;

import org.jspecify.annotations.NullMarked;
