/** Turns level files into maps. {@link citadel.cook.Cooker} is the way in; each format has a package below. */
@NullMarked
package citadel.cook;

import org.jspecify.annotations.NullMarked;
