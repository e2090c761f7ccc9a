/**
 * Turns a map into Detour tiles, by voxels in 3D and by exact polygons in 2D, and the tiles into one mesh. A level is
 * baked as if it had no surfaces, and its polygons are then divided along their borders, so surfaces cannot change what
 * is reachable.
 */
@NullMarked
package citadel.spatial.internal.bake;

import org.jspecify.annotations.NullMarked;
