/** The WebSocket transport: framing, login, heartbeats and the limits on a connection. */
@NullMarked
package citadel.server.net;

import org.jspecify.annotations.NullMarked;
