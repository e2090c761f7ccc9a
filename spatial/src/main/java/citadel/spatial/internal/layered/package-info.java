/** The step rules and the path search of a layered grid. */
@NullMarked
package citadel.spatial.internal.layered;

import org.jspecify.annotations.NullMarked;
