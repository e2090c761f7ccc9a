/** Wires the server's parts together. */
@NullMarked
package citadel.server;

import org.jspecify.annotations.NullMarked;
