/** Things that move against a level: simulated bodies, and the check on the moves that players report. */
@NullMarked
package citadel.spatial.internal.body;

import org.jspecify.annotations.NullMarked;
