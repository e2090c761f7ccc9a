package citadel.cook.gltf.codec;

import citadel.map.MapException;
import java.nio.ByteBuffer;

/** Reads little-endian numbers in order, and refuses to read past the end. Not thread-safe. */
final class ByteReader {
    private static final int MAX_VARINT_BYTES = 5;

    private final ByteBuffer bytes;
    private int position;

    /** The bits that are left of the byte that {@link #bits} last took, the next one lowest. */
    private long spareBits;

    private int spareCount;

    ByteReader(ByteBuffer bytes) {
        this.bytes = bytes.slice();
    }

    static MapException damaged(String cause) {
        return new MapException("the compressed data is damaged (" + cause + "); export the level again");
    }

    static void check(boolean valid, String cause) throws MapException {
        if (!valid) {
            throw damaged(cause);
        }
    }

    int remaining() {
        return bytes.limit() - position;
    }

    void require(long count) throws MapException {
        check(count <= remaining(), "it is cut short");
    }

    /** Takes the next bytes, to be read on their own. */
    ByteReader first(long count) throws MapException {
        require(count);
        position += (int) count;
        return new ByteReader(bytes.slice(position - (int) count, (int) count));
    }

    /** Takes the last bytes, to be read on their own. */
    ByteReader last(int count) throws MapException {
        require(count);
        ByteBuffer tail = bytes.slice(bytes.limit() - count, count);
        bytes.limit(bytes.limit() - count);
        return new ByteReader(tail);
    }

    /** Takes the last byte, for data that is read backwards. */
    int lastByte() throws MapException {
        require(1);
        int value = Byte.toUnsignedInt(bytes.get(bytes.limit() - 1));
        bytes.limit(bytes.limit() - 1);
        return value;
    }

    int unsignedByte() throws MapException {
        require(1);
        return Byte.toUnsignedInt(bytes.get(position++));
    }

    /** A number of up to 4 bytes, whose sign is not extended. */
    int integer(int size) throws MapException {
        int value = 0;
        for (int i = 0; i < size; i++) {
            value |= unsignedByte() << (8 * i);
        }
        return value;
    }

    float real() throws MapException {
        return Float.intBitsToFloat(integer(Float.BYTES));
    }

    /** 32 bits in unsigned LEB128. */
    int varint() throws MapException {
        int value = 0;
        for (int i = 0; i < MAX_VARINT_BYTES; i++) {
            int part = unsignedByte();
            value |= (part & 0x7F) << (7 * i);
            if (part < 0x80) {
                return value;
            }
        }
        throw damaged("a number is too long");
    }

    /** A varint from 0 to {@code max}. */
    int count(long max) throws MapException {
        int value = varint();
        check(value >= 0 && value <= max, "a count is too large");
        return value;
    }

    /** Takes a varint and that many bytes. */
    ByteReader block() throws MapException {
        return first(Integer.toUnsignedLong(varint()));
    }

    /** Up to 32 bits, the lowest first. */
    int bits(int count) throws MapException {
        for (; spareCount < count; spareCount += 8) {
            spareBits |= (long) unsignedByte() << spareCount;
        }
        int value = (int) (spareBits & ((1L << count) - 1));
        spareBits >>>= count;
        spareCount -= count;
        return value;
    }

    /** Drops the rest of the byte that {@link #bits} last took. */
    void endBits() {
        spareBits = 0;
        spareCount = 0;
    }

    /** Both formats store 0, -1, 1, -2 and so on as 0, 1, 2, 3. */
    static int unzigzag(int value) {
        return (value >>> 1) ^ -(value & 1);
    }
}
