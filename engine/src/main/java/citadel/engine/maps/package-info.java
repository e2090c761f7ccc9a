/** The loaded maps that rooms run on, by name. */
@NullMarked
package citadel.engine.maps;

import org.jspecify.annotations.NullMarked;
