/** Parses Tiled's maps, tilesets and templates. */
@NullMarked
package citadel.cook.tiled.read;

import org.jspecify.annotations.NullMarked;
