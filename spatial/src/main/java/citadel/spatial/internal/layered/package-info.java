/**
 * Everything that moves on a layered grid: the step rules, the path search, bodies, move checks and the crowd, whose
 * walkers hold the cells that they are on. Lengths are in map units, and times in seconds.
 */
@NullMarked
package citadel.spatial.internal.layered;

import org.jspecify.annotations.NullMarked;
