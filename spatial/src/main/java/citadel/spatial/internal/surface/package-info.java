/**
 * Surfaces on a navmesh. A level is baked as if it had none, and its polygons are then divided along their borders, so
 * surfaces cannot change what is reachable.
 */
@NullMarked
package citadel.spatial.internal.surface;

import org.jspecify.annotations.NullMarked;
