/** Turns PNG and RAW heightmaps into terrain. */
@NullMarked
package citadel.cook.heightmap;

import org.jspecify.annotations.NullMarked;
