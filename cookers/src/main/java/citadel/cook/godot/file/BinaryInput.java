package citadel.cook.godot.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A cursor in a binary file. Every read is checked against the bytes that remain. */
final class BinaryInput implements FileLocation {
    private final FileLocation file;
    private final ByteBuffer bytes;

    BinaryInput(FileLocation file, byte[] bytes, int start) {
        this.file = file;
        this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(start);
    }

    @Override
    public MapException error(String message) {
        return file.error("byte " + bytes.position() + ": " + message);
    }

    void useBigEndian() {
        bytes.order(ByteOrder.BIG_ENDIAN);
    }

    /** The buffer, with at least {@code size} bytes left in it. */
    ByteBuffer need(long size) throws MapException {
        if (size > bytes.remaining()) {
            throw damaged("the file is cut short");
        }
        return bytes;
    }

    int int16() throws MapException {
        return Short.toUnsignedInt(need(Short.BYTES).getShort());
    }

    int int32() throws MapException {
        return need(Integer.BYTES).getInt();
    }

    long int64() throws MapException {
        return need(Long.BYTES).getLong();
    }

    /** The number of things that follow, each of at least {@code size} bytes. The top bit is a flag. */
    int count(int size) throws MapException {
        int count = int32() & Integer.MAX_VALUE;
        need((long) count * size);
        return count;
    }

    void skip(long size) throws MapException {
        need(size).position(bytes.position() + (int) size);
    }

    /** Only forwards, so that no bytes are read twice. */
    void seek(long offset) throws MapException {
        if (offset < bytes.position()) {
            throw damaged("the file's resources overlap");
        }
        skip(offset - bytes.position());
    }

    String string() throws MapException {
        return string(count(1));
    }

    /** The size includes the terminating zero. */
    String string(int size) throws MapException {
        int start = bytes.position();
        skip(size);
        int length = 0;
        while (length < size && bytes.get(start + length) != 0) {
            length++;
        }
        return new String(bytes.array(), bytes.arrayOffset() + start, length, UTF_8);
    }
}
