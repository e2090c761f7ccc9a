/** The bounding volume hierarchy that indexes both triangles and navmesh polygons. */
@NullMarked
package citadel.spatial.internal.tree;

import org.jspecify.annotations.NullMarked;
