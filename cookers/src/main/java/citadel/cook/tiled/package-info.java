/** Cooks Tiled maps: {@code read} parses files into the plain {@code model}, and this package makes geometry of it. */
@NullMarked
package citadel.cook.tiled;

import org.jspecify.annotations.NullMarked;
