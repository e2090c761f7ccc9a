/** The game's HTTP requests to its backend, and the secrets that they carry. The sockets are the server's. */
@NullMarked
package citadel.engine.outbound;

import org.jspecify.annotations.NullMarked;
