package citadel.server.net;

import static io.netty.handler.codec.http.websocketx.WebSocketCloseStatus.PROTOCOL_ERROR;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;

/** The header of a client's WebSocket frame (RFC 6455, section 5.2), gathered from however many reads it takes. */
final class FrameHeader {
    static final int CONTINUATION = 0;
    static final int TEXT = 1;
    static final int CLOSE = 8;
    static final int PING = 9;

    private static final int FIXED_BYTES = 2;
    private static final int MASK_BYTES = 4;
    private static final int MAX_SHORT_LENGTH = 125;

    private final byte[] bytes = new byte[FIXED_BYTES + Long.BYTES + MASK_BYTES];
    private final ByteBuffer view = ByteBuffer.wrap(bytes);
    private int filled;
    private int size;

    /** Returns true when a header is complete. The next call begins another. */
    boolean read(ByteBuf in) throws ProtocolViolation {
        if (filled < FIXED_BYTES) {
            if (!fill(in, FIXED_BYTES)) {
                return false;
            }
            check();
            int lengthBytes = shortLength() <= MAX_SHORT_LENGTH ? 0 : shortLength() == 126 ? Short.BYTES : Long.BYTES;
            size = FIXED_BYTES + lengthBytes + MASK_BYTES;
        }
        if (!fill(in, size)) {
            return false;
        }
        filled = 0;
        return true;
    }

    int opcode() {
        return bytes[0] & 0x0F;
    }

    boolean isFinal() {
        return bytes[0] < 0;
    }

    boolean isControl() {
        return opcode() >= CLOSE;
    }

    int size() {
        return size;
    }

    /** Capped at the largest int, which is still above every limit. */
    int payloadLength() {
        if (shortLength() <= MAX_SHORT_LENGTH) {
            return shortLength();
        }
        long length = shortLength() == 126 ? view.getChar(FIXED_BYTES) : view.getLong(FIXED_BYTES);
        return length == (int) length && length >= 0 ? (int) length : Integer.MAX_VALUE;
    }

    /** Moves the part of the payload that starts at {@code payloadOffset} into an array, and unmasks it. */
    void readPayload(ByteBuf in, int payloadOffset, byte[] target, int at, int length) {
        in.readBytes(target, at, length);
        int mask = size - MASK_BYTES;
        for (int i = 0; i < length; i++) {
            target[at + i] ^= bytes[mask + ((payloadOffset + i) & 3)];
        }
    }

    private int shortLength() {
        return bytes[1] & 0x7F;
    }

    private boolean fill(ByteBuf in, int upTo) {
        int length = Math.min(upTo - filled, in.readableBytes());
        in.readBytes(bytes, filled, length);
        filled += length;
        return filled == upTo;
    }

    private void check() throws ProtocolViolation {
        if ((bytes[0] & 0x70) != 0 || (opcode() & 7) > 2) {
            throw new ProtocolViolation(PROTOCOL_ERROR, "WebSocket frame has a reserved bit or opcode");
        }
        if (bytes[1] >= 0) {
            throw new ProtocolViolation(PROTOCOL_ERROR, "WebSocket frame is not masked");
        }
        if (isControl() && (!isFinal() || shortLength() > MAX_SHORT_LENGTH)) {
            throw new ProtocolViolation(PROTOCOL_ERROR, "WebSocket control frame is fragmented or too long");
        }
    }
}
