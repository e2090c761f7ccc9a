package citadel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A message for clients: a kind and a body. It is immutable and encoded once, so send the same object to as many
 * players as you like. Use kinds from 100 up, because the protocol has lower ones of its own.
 */
public final class Message {
    public static final int MAX_KIND = 0xFFFF;

    /** The largest body that game logic may send. */
    public static final int MAX_BODY_BYTES = 64 << 10;

    /** The frame's length and kind. */
    private static final int HEADER_BYTES = Integer.BYTES + Short.BYTES;

    private final byte[] frame;
    private final boolean reliable;

    private Message(byte[] frame, boolean reliable) {
        this.frame = frame;
        this.reliable = reliable;
    }

    /**
     * A reliable message with a copy of the bytes.
     *
     * @throws ArgumentException if the kind is not from 0 to {@link #MAX_KIND}, or the body is longer than
     *     {@link #MAX_BODY_BYTES}
     */
    public static Message of(int kind, byte[] body) {
        return of(kind, ByteBuffer.wrap(body));
    }

    /** As {@link #of(int, byte[])}, with the text as UTF-8. */
    public static Message of(int kind, String body) {
        return of(kind, body.getBytes(UTF_8));
    }

    /** As {@link #of(int, byte[])}, with the buffer's remaining bytes. The buffer's position does not move. */
    public static Message of(int kind, ByteBuffer body) {
        int length = body.remaining();
        if (kind < 0 || kind > MAX_KIND) {
            throw new ArgumentException("kind", "a kind must be from 0 to " + MAX_KIND + ", not " + kind);
        }
        if (length > MAX_BODY_BYTES) {
            throw new ArgumentException("body", "a body may have " + MAX_BODY_BYTES + " bytes, not " + length);
        }
        byte[] frame = new byte[HEADER_BYTES + length];
        ByteBuffer.wrap(frame).putInt(Short.BYTES + length).putShort((short) kind);
        body.get(body.position(), frame, HEADER_BYTES, length);
        return new Message(frame, true);
    }

    /**
     * Wraps a frame that is already encoded, with no copy. This is for transports and test clients; games use {@link
     * #of(int, byte[])}.
     *
     * @throws ArgumentException unless the bytes are exactly one frame
     */
    public static Message fromFrame(byte[] frame) {
        if (frame.length < HEADER_BYTES || ByteBuffer.wrap(frame).getInt() != frame.length - Integer.BYTES) {
            throw new ArgumentException("frame", "the bytes are not one whole frame");
        }
        return new Message(frame, true);
    }

    /**
     * The same message, to be skipped for a client that has fallen behind. Use it for state that the next message will
     * replace anyway.
     */
    public Message unreliable() {
        return new Message(frame, false);
    }

    /** False if the message came from {@link #unreliable()}. */
    public boolean isReliable() {
        return reliable;
    }

    /** From 0 to {@link #MAX_KIND}. */
    public int kind() {
        return Short.toUnsignedInt(ByteBuffer.wrap(frame).getShort(Integer.BYTES));
    }

    /** A copy of the body. */
    public byte[] body() {
        return Arrays.copyOfRange(frame, HEADER_BYTES, frame.length);
    }

    /** The body, read as UTF-8. */
    public String text() {
        return new String(frame, HEADER_BYTES, frame.length - HEADER_BYTES, UTF_8);
    }

    /** The encoded frame, for transports. All receivers share the array, so it must not be changed. */
    public byte[] frame() {
        return frame;
    }

    @Override
    public String toString() {
        return "Message[kind=" + kind() + ", " + (frame.length - HEADER_BYTES) + " bytes]";
    }
}
