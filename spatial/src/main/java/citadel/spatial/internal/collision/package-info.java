/**
 * Rays, overlaps and sweeps, against a map and a room's obstacles. All work on the map's own coordinates with no
 * rounding. Code that needs to know which way is up exchanges Y and Z on a Z-up map, and calls that the upright frame.
 */
@NullMarked
package citadel.spatial.internal.collision;

import org.jspecify.annotations.NullMarked;
