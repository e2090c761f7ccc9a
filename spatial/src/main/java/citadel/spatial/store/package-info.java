/** The encoding of a stored bake. */
@NullMarked
package citadel.spatial.store;

import org.jspecify.annotations.NullMarked;
