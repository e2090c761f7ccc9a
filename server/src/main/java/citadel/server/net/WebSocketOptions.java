package citadel.server.net;

import citadel.server.auth.Authenticator;
import java.time.Duration;

/**
 * The settings of the WebSocket listener.
 *
 * @param handshakeTimeout allowed for the HTTP upgrade, and then again for the first frame
 * @param heartbeatInterval zero for no pings
 * @param outboundCapacity how many frames may wait for a client before it counts as behind
 */
public record WebSocketOptions(
        Duration handshakeTimeout,
        Duration heartbeatInterval,
        Duration heartbeatTimeout,
        int outboundCapacity,
        Authenticator authenticator,
        SharedTransport traffic) {}
