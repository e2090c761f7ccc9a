/**
 * Explains why there is no path: where two islands come closest, and what stands between them. It is meant for tools,
 * and is too slow to call during a tick.
 */
@NullMarked
package citadel.spatial.explain;

import org.jspecify.annotations.NullMarked;
