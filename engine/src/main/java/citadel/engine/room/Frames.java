package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Encodes frames: {@code length u32, kind u16, body}, big-endian. An encoded frame is shared by all its receivers. */
public final class Frames {
    public static final int LENGTH_BYTES = 4;
    public static final int KIND_BYTES = 2;
    public static final int HEADER_BYTES = LENGTH_BYTES + KIND_BYTES;
    static final int MAX_STRING_BYTES = 0xFFFF;

    private Frames() {}

    /** A whole frame with its header written, positioned where the body goes. */
    public static ByteBuffer allocate(int kind, int bodyBytes) {
        return ByteBuffer.allocate(HEADER_BYTES + bodyBytes)
                .putInt(KIND_BYTES + bodyBytes)
                .putShort((short) kind);
    }

    public static byte[] peerPosition(long sender, byte[] body) {
        return allocate(MessageKind.PEER_POSITION, Long.BYTES + body.length)
                .putLong(sender)
                .put(body)
                .array();
    }

    static byte[] rpcResponse(long requestId, RpcReply reply) {
        return allocate(MessageKind.RPC_RESPONSE, Long.BYTES + 1 + reply.body().remaining())
                .putLong(requestId)
                .put((byte) (reply.ok() ? 0 : 1))
                .put(reply.body())
                .array();
    }

    static byte[] joined(long roomId, RoomSpec spec) {
        byte[] map = string(spec.map());
        byte[] mode = string(spec.mode());
        return allocate(MessageKind.ROOM_JOINED, Long.BYTES + map.length + mode.length)
                .putLong(roomId)
                .put(map)
                .put(mode)
                .array();
    }

    static byte[] left(long roomId) {
        return allocate(MessageKind.ROOM_LEAVE, Long.BYTES).putLong(roomId).array();
    }

    /** Reason 0 is the only one that clients know, and there is no matchmaker to queue at again. */
    static byte[] matchClosed(long roomId) {
        return allocate(MessageKind.MATCH_CLOSED, Long.BYTES + 2)
                .putLong(roomId)
                .put((byte) 0)
                .put((byte) 0)
                .array();
    }

    static byte[] rejected(int requestKind, String reason) {
        byte[] text = string(reason);
        return allocate(MessageKind.ROOM_REJECT, Short.BYTES + text.length)
                .putShort((short) requestKind)
                .put(text)
                .array();
    }

    static byte[] numbered(long number, byte[] frame) {
        return allocate(MessageKind.NUMBERED, Long.BYTES + frame.length - LENGTH_BYTES)
                .putLong(number)
                .put(frame, LENGTH_BYTES, frame.length - LENGTH_BYTES)
                .array();
    }

    static byte[] confirmed(long framesRead) {
        return allocate(MessageKind.CONFIRM, Long.BYTES).putLong(framesRead).array();
    }

    static byte[] resumed(long framesRead, String token) {
        byte[] text = token.getBytes(UTF_8);
        return allocate(MessageKind.RESUME, 1 + Long.BYTES + text.length)
                .put((byte) 0)
                .putLong(framesRead)
                .put(text)
                .array();
    }

    static byte[] notResumed(int status) {
        return allocate(MessageKind.RESUME, 1).put((byte) status).array();
    }

    /** Of a whole frame. */
    public static int kindOf(byte[] frame) {
        return (frame[LENGTH_BYTES] & 0xFF) << 8 | (frame[LENGTH_BYTES + 1] & 0xFF);
    }

    /** Of a frame from its kind on. This and the next two leave the buffer's position as it is. */
    static int kindOf(ByteBuffer frame) {
        return Short.toUnsignedInt(frame.getShort(frame.position()));
    }

    static ByteBuffer bodyOf(ByteBuffer frame) {
        return frame.slice(frame.position() + KIND_BYTES, frame.remaining() - KIND_BYTES);
    }

    /** Puts the length back in front. */
    static byte[] whole(ByteBuffer frame) {
        return ByteBuffer.allocate(LENGTH_BYTES + frame.remaining())
                .putInt(frame.remaining())
                .put(frame.duplicate())
                .array();
    }

    /** Reads a 16-bit count and that many bytes, or gives null if the body ends first. */
    static byte @Nullable [] readString(ByteBuffer body) {
        if (body.remaining() < Short.BYTES) {
            return null;
        }
        int length = Short.toUnsignedInt(body.getShort());
        return length <= body.remaining() ? read(body, length) : null;
    }

    static byte[] read(ByteBuffer body, int length) {
        byte[] bytes = new byte[length];
        body.get(bytes);
        return bytes;
    }

    private static byte[] string(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return ByteBuffer.allocate(Short.BYTES + bytes.length)
                .putShort((short) bytes.length)
                .put(bytes)
                .array();
    }
}
