/** The map model. Everything here is immutable once built, and lengths are in the map's own units. */
@NullMarked
package citadel.map;

import org.jspecify.annotations.NullMarked;
