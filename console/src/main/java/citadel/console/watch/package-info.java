/** The live view of rooms over HTTP: the room's thread makes a quick copy, and the HTTP workers do the rest. */
@NullMarked
package citadel.console.watch;

import org.jspecify.annotations.NullMarked;
