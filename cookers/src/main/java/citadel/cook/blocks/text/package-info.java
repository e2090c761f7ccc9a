/** Reads {@code .blockmap} files. */
@NullMarked
package citadel.cook.blocks.text;

import org.jspecify.annotations.NullMarked;
