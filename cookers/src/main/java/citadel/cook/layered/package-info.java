/** Reads layered grids: the maps of Porymap projects, and JiggleMap's. */
@NullMarked
package citadel.cook.layered;

import org.jspecify.annotations.NullMarked;
