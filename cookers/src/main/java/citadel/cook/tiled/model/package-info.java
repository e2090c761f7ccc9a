/** A Tiled map as plain data, whatever its file format. Lengths are in pixels, and y points down. */
@NullMarked
package citadel.cook.tiled.model;

import org.jspecify.annotations.NullMarked;
