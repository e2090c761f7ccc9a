package citadel.server.net;

import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;

/** A client broke the protocol. The message goes into the close frame, so it must be under 124 bytes. */
final class ProtocolViolation extends Exception {
    private static final long serialVersionUID = 1L;

    private final int closeCode;

    ProtocolViolation(WebSocketCloseStatus status, String message) {
        super(message, null, false, false);
        this.closeCode = status.code();
    }

    WebSocketCloseStatus status() {
        return WebSocketCloseStatus.valueOf(closeCode);
    }
}
