/** The navmesh as flat arrays, in the frame of {@link citadel.spatial.mesh.NavFrame}. */
@NullMarked
package citadel.spatial.mesh;

import org.jspecify.annotations.NullMarked;
