package citadel.engine.wire;

import java.util.Arrays;

/** Packs fields with the most significant bit first and no gaps between them. */
final class BitWriter {
    /** With up to 7 bits pending, this many more still fit in a long. */
    static final int MAX_WIDTH = 56;

    private byte[] bytes = new byte[64];
    private int byteCount;
    private long pending;
    private int pendingBits;

    /** Appends the lowest {@code width} bits of the value. */
    void write(long value, int width) {
        assert width <= MAX_WIDTH;
        if (byteCount + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        pending = (pending << width) | (value & ((1L << width) - 1));
        pendingBits += width;
        while (pendingBits >= Byte.SIZE) {
            pendingBits -= Byte.SIZE;
            bytes[byteCount++] = (byte) (pending >>> pendingBits);
        }
    }

    int bitCount() {
        return byteCount * Byte.SIZE + pendingBits;
    }

    /** What has been written, with zero bits up to the next byte. */
    byte[] toBytes() {
        byte[] padded = Arrays.copyOf(bytes, (bitCount() + Byte.SIZE - 1) / Byte.SIZE);
        if (pendingBits > 0) {
            padded[byteCount] = (byte) (pending << (Byte.SIZE - pendingBits));
        }
        return padded;
    }
}
