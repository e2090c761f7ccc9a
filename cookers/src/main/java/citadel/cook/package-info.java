/** Turns level files into maps. Start with {@link citadel.cook.Cooker}. */
@NullMarked
package citadel.cook;

import org.jspecify.annotations.NullMarked;
