/** Loads {@code .map} files, ours and those of the Rust Citadel's exporters. */
@NullMarked
package citadel.cook.cmap;

import org.jspecify.annotations.NullMarked;
