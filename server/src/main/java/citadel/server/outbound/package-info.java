/** Sends the server's own HTTP requests and the game's, and reads the game's secrets. */
@NullMarked
package citadel.server.outbound;

import org.jspecify.annotations.NullMarked;
