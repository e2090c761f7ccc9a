package citadel.server.net;

import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.INVALID_MESSAGE_TYPE;
import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.MESSAGE_TOO_BIG;
import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.PROTOCOL_ERROR;

import citadel.server.room.Frames;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Joins the fragments of a WebSocket message and checks that it holds whole frames. Netty's aggregator is not used
 * because it copies the whole message again for every 1,024 fragments.
 */
final class MessageReader {
    private static final int MAX_FRAME_LENGTH = 8 << 20;
    static final int MAX_MESSAGE_BYTES = Frames.LENGTH_BYTES + MAX_FRAME_LENGTH;

    private @Nullable ByteArrayOutputStream earlierFragments;

    /** Returns the message that this fragment completes, or null if there is none or it is empty. */
    byte @Nullable [] read(WebSocketFrame fragment) throws ProtocolViolation {
        if (fragment instanceof TextWebSocketFrame) {
            throw new ProtocolViolation(INVALID_MESSAGE_TYPE, "messages must be binary, not text");
        }
        byte[] bytes = ByteBufUtil.getBytes(fragment.content());
        if (earlierFragments != null || !fragment.isFinalFragment()) {
            ByteArrayOutputStream joined = earlierFragments != null ? earlierFragments : new ByteArrayOutputStream();
            if (joined.size() + bytes.length > MAX_MESSAGE_BYTES) {
                throw new ProtocolViolation(MESSAGE_TOO_BIG, "message is larger than 8 MiB");
            }
            joined.writeBytes(bytes);
            if (!fragment.isFinalFragment()) {
                earlierFragments = joined;
                return null;
            }
            earlierFragments = null;
            bytes = joined.toByteArray();
        }
        checkLengths(ByteBuffer.wrap(bytes));
        return bytes.length == 0 ? null : bytes;
    }

    private static void checkLengths(ByteBuffer message) throws ProtocolViolation {
        while (message.hasRemaining()) {
            if (message.remaining() < Frames.LENGTH_BYTES) {
                throw cutShort();
            }
            long length = Integer.toUnsignedLong(message.getInt());
            if (length < Frames.KIND_BYTES) {
                throw new ProtocolViolation(PROTOCOL_ERROR, "frame length is below 2; it must count the kind");
            }
            if (length > MAX_FRAME_LENGTH) {
                throw new ProtocolViolation(MESSAGE_TOO_BIG, "frame length is above 8 MiB; it must be big-endian");
            }
            if (length > message.remaining()) {
                throw cutShort();
            }
            message.position(message.position() + (int) length);
        }
    }

    private static ProtocolViolation cutShort() {
        return new ProtocolViolation(PROTOCOL_ERROR, "message ends inside a frame; send each frame in one message");
    }
}
