/** The navmesh as flat arrays, in the frame of {@link citadel.spatial.internal.mesh.NavFrame}. */
@NullMarked
package citadel.spatial.internal.mesh;

import org.jspecify.annotations.NullMarked;
