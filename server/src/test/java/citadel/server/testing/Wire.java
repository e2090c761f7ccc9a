package citadel.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;

/** Builds a client's frames byte by byte, from docs/reference/protocol.md. It shares no code with the server. */
public final class Wire {
    private Wire() {}

    public static byte[] frame(int kind, byte[]... bodyParts) {
        byte[] body = concat(bodyParts);
        return concat(bigEndian(body.length + 2L, 4), bigEndian(kind, 2), body);
    }

    public static byte[] frame(int kind, String body) {
        return frame(kind, body.getBytes(UTF_8));
    }

    public static byte[] login() {
        return frame(5);
    }

    public static byte[] create(String name) {
        return frame(21, str(name));
    }

    public static byte[] join(long roomId) {
        return frame(22, u64(roomId));
    }

    public static byte[] leave() {
        return frame(24, u64(0));
    }

    public static byte[] rpc(long requestId, String method, String payload) {
        return frame(3, u64(requestId), str(method), payload.getBytes(UTF_8));
    }

    public static byte[] u64(long value) {
        return bigEndian(value, 8);
    }

    public static byte[] str(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return concat(bigEndian(bytes.length, 2), bytes);
    }

    public static byte[] concat(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            all.writeBytes(part);
        }
        return all.toByteArray();
    }

    static long unsigned(byte[] bytes, int offset, int length) {
        return new BigInteger(1, bytes, offset, length).longValue();
    }

    private static byte[] bigEndian(long value, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) (value >>> (8 * (length - 1 - i)));
        }
        return bytes;
    }
}
