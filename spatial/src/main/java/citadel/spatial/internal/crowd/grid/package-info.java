/**
 * Walkers on a layered grid, which go from cell to cell and hold the cells that they are on. Everything belongs to one
 * room's thread. Lengths are in map units, and times in seconds.
 */
@NullMarked
package citadel.spatial.internal.crowd.grid;

import org.jspecify.annotations.NullMarked;
