/** Answers the API's map queries, and checks the values that game logic and HTTP clients pass. */
@NullMarked
package citadel.engine.query;

import org.jspecify.annotations.NullMarked;
