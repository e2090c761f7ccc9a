/** Physics bodies, and the check on the moves that players report. */
@NullMarked
package citadel.spatial.body;

import org.jspecify.annotations.NullMarked;
