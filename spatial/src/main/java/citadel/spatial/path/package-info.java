/** Path search on the navmesh, in the navigation frame. Distances are measured in plan. */
@NullMarked
package citadel.spatial.path;

import org.jspecify.annotations.NullMarked;
