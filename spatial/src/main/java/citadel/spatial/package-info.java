/** Collision and navigation on a map. Start from {@link citadel.spatial.Baker} and {@link citadel.spatial.Level}. */
@NullMarked
package citadel.spatial;

import org.jspecify.annotations.NullMarked;
