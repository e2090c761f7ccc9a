/** Reads Wavefront OBJ. */
@NullMarked
package citadel.cook.obj;

import org.jspecify.annotations.NullMarked;
