/** Rays, overlaps, sweeps and visibility, against a map and the obstacles that a room adds to it. */
@NullMarked
package citadel.spatial.collision;

import org.jspecify.annotations.NullMarked;
