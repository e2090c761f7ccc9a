/** Rays and overlaps. They need no up axis, so they work on the map's own coordinates with no rounding. */
@NullMarked
package citadel.spatial.collision;

import org.jspecify.annotations.NullMarked;
