/** Geometry that the formats share: triangulation, hulls, welding, and the walls and ground of 2D maps. */
@NullMarked
package citadel.cook.geometry;

import org.jspecify.annotations.NullMarked;
