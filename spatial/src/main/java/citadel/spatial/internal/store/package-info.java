/** The encoding of a stored bake. */
@NullMarked
package citadel.spatial.internal.store;

import org.jspecify.annotations.NullMarked;
