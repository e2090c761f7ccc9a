package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * The answer to an RPC. One reply may be returned many times.
 *
 * @param ok false for an error
 * @param body the result, or the error's text in UTF-8. It is not copied, so it must not change afterwards.
 */
public record RpcReply(boolean ok, ByteBuffer body) {
    /** The largest body that game logic may return. A larger one counts as an exception in the hook. */
    public static final int MAX_BODY_BYTES = 4 << 20;

    public static RpcReply of(byte[] body) {
        return new RpcReply(true, ByteBuffer.wrap(body));
    }

    /** A successful reply with the text as UTF-8. */
    public static RpcReply of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** An error, whose text the client gets. */
    public static RpcReply error(String text) {
        return new RpcReply(false, ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    /** The error for a method that the logic does not have. */
    public static RpcReply unknownMethod(String method) {
        return error("unknown RPC method: " + method);
    }

    /** A view of the body with a position of its own, so reading it does not use up the reply. */
    @Override
    public ByteBuffer body() {
        return body.duplicate();
    }

    /** The body, read as UTF-8. */
    public String text() {
        return UTF_8.decode(body()).toString();
    }
}
