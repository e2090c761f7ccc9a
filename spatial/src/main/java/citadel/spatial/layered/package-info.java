/** The queries that only a layered grid answers: single steps, and the entities on a cell. */
@NullMarked
package citadel.spatial.layered;

import org.jspecify.annotations.NullMarked;
