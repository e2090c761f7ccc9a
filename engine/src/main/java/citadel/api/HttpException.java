package citadel.api;

/** An HTTP request got no response. The message says why, and holds no secret, header value, path or query. */
public final class HttpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** After the first three, the backend has not seen the request. After the others, it may have acted on it. */
    public enum Kind {
        /** The settings do not allow the URL. */
        NOT_ALLOWED,
        /** Too many requests were waiting, or this one's time ran out before its turn came. */
        BUSY,
        /** The host is unknown, takes no connection, or failed the TLS handshake. */
        UNREACHABLE,
        /** The whole response did not come in time. */
        TIMED_OUT,
        /** The response is over a limit. */
        TOO_LARGE,
        /** The connection ended early, or what came over it was not HTTP. */
        BROKEN
    }

    private final Kind kind;

    /** It has no stack trace, since that would only show the server's own threads. */
    public HttpException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
