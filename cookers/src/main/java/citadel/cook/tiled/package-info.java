/**
 * Reads Tiled maps. {@code MapReader} parses the files into a {@code TiledMap}, in pixels with y pointing down, and
 * {@code TiledCooker} makes geometry of it.
 */
@NullMarked
package citadel.cook.tiled;

import org.jspecify.annotations.NullMarked;
