/** The navigator of a baked mesh. It converts map coordinates, finds them on the mesh, and applies a room's changes. */
@NullMarked
package citadel.spatial.internal.nav;

import org.jspecify.annotations.NullMarked;
