/** Polygon meshes and simple solids, as the readers of 3D editors make them, and their cutting into triangles. */
@NullMarked
package citadel.cook.solid;

import org.jspecify.annotations.NullMarked;
