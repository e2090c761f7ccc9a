package citadel.cook.tiled.read;

import citadel.cook.tiled.model.Layer;
import citadel.map.MapException;
import java.nio.IntBuffer;

/** Counts the cells of one map, before any are decoded. */
final class Chunks {
    /** Over all tile layers. At four bytes a cell, this also bounds what compressed data can expand to. */
    private static final long MAX_CELLS = 1L << 26;

    /** Where a layer or one of its chunks lies, in cells. */
    record Extent(int column, int row, int columns, int rows) {
        /** Old files place a whole layer by x and y too. */
        static Extent of(Fields fields, Extent parent) throws MapException {
            return new Extent(
                    parent.column + fields.signed("x"),
                    parent.row + fields.signed("y"),
                    fields.whole("width", parent.columns),
                    fields.whole("height", parent.rows));
        }
    }

    interface Decoder {
        IntBuffer decode(int cells) throws MapException;
    }

    private long cellsRead;

    Layer.Chunk read(Extent extent, Decoder decoder) throws MapException {
        cellsRead += (long) extent.columns * extent.rows;
        if (cellsRead > MAX_CELLS) {
            throw new MapException(
                    "the tile layers have more than the limit of " + MAX_CELLS + " cells in all; split the map");
        }
        return new Layer.Chunk(
                extent.column, extent.row, extent.columns, extent.rows, decoder.decode(extent.columns * extent.rows));
    }
}
