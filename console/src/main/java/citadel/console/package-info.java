/** The console, as an extension of a server. */
@NullMarked
package citadel.console;

import org.jspecify.annotations.NullMarked;
