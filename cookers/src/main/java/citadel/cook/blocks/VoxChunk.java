package citadel.cook.blocks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** The content of one chunk, read from front to back and never past its end. */
final class VoxChunk {
    private static final int HEADER_BYTES = 12;
    private static final int MAX_ATTRIBUTES = 1000;

    private final String id;
    private final int offset;
    private final ByteBuffer content;

    private VoxChunk(String id, int offset, ByteBuffer content) {
        this.id = id;
        this.offset = offset;
        this.content = content.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Reads the chunk at the file's position, and leaves that at its first child or at the next chunk. */
    static VoxChunk next(ByteBuffer file) throws MapException {
        int offset = file.position();
        if (file.remaining() >= HEADER_BYTES) {
            String id = ISO_8859_1.decode(file.slice(offset, 4)).toString();
            int size = file.getInt(offset + 4);
            int children = file.getInt(offset + 8);
            if (size >= 0 && children >= 0 && (long) size + children <= file.remaining() - HEADER_BYTES) {
                file.position(offset + HEADER_BYTES + size);
                if (id.equals("MAIN") && children > 0) {
                    file.limit(file.position() + children);
                }
                return new VoxChunk(id, offset, file.slice(offset + HEADER_BYTES, size));
            }
        }
        throw new MapException("byte " + offset + ": the file ends before the chunk that starts here does;"
                + " copy it again, or save it again in MagicaVoxel");
    }

    String id() {
        return id;
    }

    int integer() throws MapException {
        return bytes(4).getInt();
    }

    /** The number of things that follow, each of at least so many bytes. */
    int count(int bytesEach) throws MapException {
        int count = integer();
        if (count < 0 || count > content.remaining() / bytesEach) {
            throw error("it is too short for the " + Integer.toUnsignedString(count) + " entries that it counts");
        }
        return count;
    }

    ByteBuffer bytes(int count) throws MapException {
        if (count > content.remaining()) {
            throw error("it ends too soon");
        }
        ByteBuffer bytes = content.slice(content.position(), count).order(ByteOrder.LITTLE_ENDIAN);
        content.position(content.position() + count);
        return bytes;
    }

    Map<String, String> dictionary() throws MapException {
        int count = count(8);
        if (count > MAX_ATTRIBUTES) {
            throw error("it has more than the limit of " + MAX_ATTRIBUTES + " attributes");
        }
        Map<String, String> dictionary = new HashMap<>();
        for (int i = 0; i < count; i++) {
            dictionary.put(string(), string());
        }
        return dictionary;
    }

    MapException error(String cause) {
        return error(cause, "save the file again in MagicaVoxel");
    }

    MapException error(String cause, String remedy) {
        return new MapException("chunk " + Messages.quote(id) + " at byte " + offset + ": " + cause + "; " + remedy);
    }

    private String string() throws MapException {
        return UTF_8.decode(bytes(count(1))).toString();
    }
}
