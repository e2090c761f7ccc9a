/** Reads the scenes and prefabs of the Vixen engine. */
@NullMarked
package citadel.cook.vixen;

import org.jspecify.annotations.NullMarked;
