/** Reads MagicaVoxel's {@code .vox} files. */
@NullMarked
package citadel.cook.blocks.vox;

import org.jspecify.annotations.NullMarked;
