package citadel.engine.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.RpcReply;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Encodes frames: {@code length u32, kind u16, body}, big-endian. An encoded frame is shared by all its receivers. */
public final class Frames {
    public static final int LENGTH_BYTES = 4;
    public static final int KIND_BYTES = 2;
    public static final int HEADER_BYTES = LENGTH_BYTES + KIND_BYTES;
    public static final int MAX_STRING_BYTES = 0xFFFF;

    /** The status in the answer to a {@code resume} of a session that the game has ended. */
    public static final int DISCONNECTED_STATUS = 3;

    /** What the game has done to a client. The causes on the wire count from 1, in this order. */
    public enum Notice {
        KICKED,
        ROOM_CLOSED,
        TRANSFERRED,
        DISCONNECTED
    }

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

    public static byte[] rpcReply(long requestId, RpcReply reply) {
        ByteBuffer body = reply.body();
        return allocate(MessageKind.RPC_REPLY, Long.BYTES + 1 + body.remaining())
                .putLong(requestId)
                .put((byte) (reply.ok() ? 0 : 1))
                .put(body)
                .array();
    }

    public static byte[] joined(long roomId, String mapName, String modeName) {
        byte[] map = string(mapName);
        byte[] mode = string(modeName);
        return allocate(MessageKind.JOINED, Long.BYTES + map.length + mode.length)
                .putLong(roomId)
                .put(map)
                .put(mode)
                .array();
    }

    public static byte[] left(long roomId) {
        return allocate(MessageKind.LEAVE, Long.BYTES).putLong(roomId).array();
    }

    /** The reason is always 0, the only one that clients know. So is the requeue flag, as a client asks for its next match itself. */
    public static byte[] roomClosed(long roomId) {
        return allocate(MessageKind.ROOM_CLOSED, Long.BYTES + 2)
                .putLong(roomId)
                .put((byte) 0)
                .put((byte) 0)
                .array();
    }

    /** Explains the {@code leave}, {@code room_closed}, {@code joined} or close that follows it. */
    @SuppressWarnings("EnumOrdinal") // The order is the protocol's.
    public static byte[] notice(Notice cause, String reason) {
        byte[] text = string(reason);
        return allocate(MessageKind.NOTICE, 1 + text.length)
                .put((byte) (cause.ordinal() + 1))
                .put(text)
                .array();
    }

    public static byte[] rejected(int requestKind, String reason) {
        byte[] text = string(reason);
        return allocate(MessageKind.REJECTED, Short.BYTES + text.length)
                .putShort((short) requestKind)
                .put(text)
                .array();
    }

    public static byte[] numbered(long number, byte[] frame) {
        return allocate(MessageKind.NUMBERED, Long.BYTES + frame.length - LENGTH_BYTES)
                .putLong(number)
                .put(frame, LENGTH_BYTES, frame.length - LENGTH_BYTES)
                .array();
    }

    public static byte[] confirmed(long framesRead) {
        return allocate(MessageKind.CONFIRM, Long.BYTES).putLong(framesRead).array();
    }

    public static byte[] resumed(long framesRead, String token) {
        byte[] text = token.getBytes(UTF_8);
        return allocate(MessageKind.RESUME, 1 + Long.BYTES + text.length)
                .put((byte) 0)
                .putLong(framesRead)
                .put(text)
                .array();
    }

    public static byte[] notResumed(int status) {
        return allocate(MessageKind.RESUME, 1).put((byte) status).array();
    }

    /** The answer to a {@code resume} of a session that the game has ended for this reason. */
    public static byte[] notResumed(String reason) {
        byte[] text = string(reason);
        return allocate(MessageKind.RESUME, 1 + text.length)
                .put((byte) DISCONNECTED_STATUS)
                .put(text)
                .array();
    }

    /** The kind of a whole frame, which starts with its length. */
    public static int kindOf(byte[] frame) {
        return (frame[LENGTH_BYTES] & 0xFF) << 8 | (frame[LENGTH_BYTES + 1] & 0xFF);
    }

    /** The kind of a frame whose length has been read. This method and the next two do not move the buffer. */
    public static int kindOf(ByteBuffer frame) {
        return Short.toUnsignedInt(frame.getShort(frame.position()));
    }

    public static ByteBuffer bodyOf(ByteBuffer frame) {
        return frame.slice(frame.position() + KIND_BYTES, frame.remaining() - KIND_BYTES);
    }

    /** Copies a frame whose length has been read, and puts the length back in front. */
    public static byte[] whole(ByteBuffer frame) {
        return ByteBuffer.allocate(LENGTH_BYTES + frame.remaining())
                .putInt(frame.remaining())
                .put(frame.duplicate())
                .array();
    }

    /** Reads a 16-bit count and that many bytes, or gives null if the body ends first. */
    public static byte @Nullable [] readString(ByteBuffer body) {
        if (body.remaining() < Short.BYTES) {
            return null;
        }
        int length = Short.toUnsignedInt(body.getShort());
        return length <= body.remaining() ? read(body, length) : null;
    }

    public static byte[] read(ByteBuffer body, int length) {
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
