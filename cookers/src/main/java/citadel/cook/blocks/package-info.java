/** Reads block levels and MagicaVoxel files, and turns their cells into one closed mesh with no hidden faces. */
@NullMarked
package citadel.cook.blocks;

import org.jspecify.annotations.NullMarked;
