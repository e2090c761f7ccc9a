/** The orders and reports of walkers. */
@NullMarked
package citadel.spatial.crowd;

import org.jspecify.annotations.NullMarked;
