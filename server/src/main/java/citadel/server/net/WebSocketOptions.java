package citadel.server.net;

import citadel.server.auth.Authenticator;
import citadel.server.config.Settings;

/** What every connection of the WebSocket port is made with. */
public record WebSocketOptions(Settings.Transport settings, Authenticator authenticator, SharedTransport traffic) {}
