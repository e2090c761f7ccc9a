package citadel.cook.godot.scene2d;

import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * The painted cells of one layer, row by row. Godot stores each as six 16-bit numbers: x, y, the source, the column and
 * row in the atlas, and the alternative with its flips.
 */
final class PaintedCells {
    private static final int INTS_PER_CELL = 3;
    private static final int HEADER_BYTES = 2;

    /** What a TileMap's {@code format} is in every release of Godot 4. */
    private static final int TILE_MAP_FORMAT = 2;

    private final IntBuffer data;

    /** Where each cell starts in the data. */
    private final int[] starts;

    private PaintedCells(IntBuffer data) {
        this.data = data;
        long[] keys = new long[data.limit() / INTS_PER_CELL];
        // Flipping the sign bit of x makes the keys sort by y and then by x.
        Arrays.setAll(keys, i -> ((long) (data.get(INTS_PER_CELL * i) ^ 0x8000) << 32) | ((long) INTS_PER_CELL * i));
        Arrays.sort(keys);
        int[] kept = new int[keys.length];
        int count = 0;
        for (int i = 0; i < keys.length; i++) {
            boolean paintedOver = i + 1 < keys.length && keys[i + 1] >> 32 == keys[i] >> 32;
            boolean erased = (short) data.get((int) keys[i] + 1) == -1;
            if (!paintedOver && !erased) {
                kept[count++] = (int) keys[i];
            }
        }
        starts = Arrays.copyOf(kept, count);
    }

    /** Reads the {@code tile_map_data} of a TileMapLayer. */
    static PaintedCells ofLayer(Value value) throws MapException {
        byte[] bytes = Variants.bytes(value);
        if (bytes.length == 0) {
            return new PaintedCells(IntBuffer.allocate(0));
        }
        if (bytes.length >= HEADER_BYTES && (bytes[0] != 0 || bytes[1] != 0)) {
            throw value.error(
                    "is in a newer format than that of Godot 4.3, which is read; save it from an older Godot");
        }
        if (bytes.length % (INTS_PER_CELL * Integer.BYTES) != HEADER_BYTES) {
            throw value.invalid("ends in the middle of a cell");
        }
        return new PaintedCells(ByteBuffer.wrap(bytes)
                .position(HEADER_BYTES)
                .slice()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer());
    }

    /** Reads the {@code tile_data} of one layer of a TileMap. */
    static PaintedCells ofTileMap(Value value, Value format) throws MapException {
        if (format.number(TILE_MAP_FORMAT) != TILE_MAP_FORMAT) {
            throw format.error("is not 2, so the tiles are stored as in Godot 3; save the scene again in Godot 4");
        }
        int[] ints = Variants.ints(value);
        if (ints.length % INTS_PER_CELL != 0) {
            throw value.invalid("ends in the middle of a cell");
        }
        return new PaintedCells(IntBuffer.wrap(ints));
    }

    int size() {
        return starts.length;
    }

    /** The cells in the data, with those that are erased or painted over. */
    int stored() {
        return data.limit() / INTS_PER_CELL;
    }

    int x(int cell) {
        return (short) data.get(starts[cell]);
    }

    int y(int cell) {
        return data.get(starts[cell]) >> 16;
    }

    TileId tile(int cell) {
        int first = data.get(starts[cell] + 1);
        int second = data.get(starts[cell] + 2);
        return new TileId(first & 0xFFFF, first >>> 16, second & 0xFFFF, second >>> 16);
    }
}
