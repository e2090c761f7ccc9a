/** The API that game logic is written against. */
@NullMarked
package citadel.api;

import org.jspecify.annotations.NullMarked;
