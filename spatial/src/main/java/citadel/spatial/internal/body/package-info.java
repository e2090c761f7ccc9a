/** Simulated bodies, and the checks on the moves that players report. */
@NullMarked
package citadel.spatial.internal.body;

import org.jspecify.annotations.NullMarked;
