/** The live view of rooms over HTTP: a short copy on a room's strand, and all the rest on the HTTP workers. */
@NullMarked
package citadel.console.watch;

import org.jspecify.annotations.NullMarked;
