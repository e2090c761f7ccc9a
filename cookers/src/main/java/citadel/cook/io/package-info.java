/** Opens and parses level files within limits, and builds the errors that readers throw. */
@NullMarked
package citadel.cook.io;

import org.jspecify.annotations.NullMarked;
