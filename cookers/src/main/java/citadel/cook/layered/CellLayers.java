package citadel.cook.layered;

import citadel.cook.format.Notes;
import citadel.cook.io.Cache;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Traits;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The three layers that a map stores, row by row from the north-west. */
final class CellLayers {
    /** What a tileset says of one block. */
    record Block(int behavior, int traits) {
        static final Block PLAIN = new Block(0, Traits.NONE);
    }

    /** Reads a tileset. It is empty if the map is to do without it. */
    interface Tilesets {
        Optional<List<Block>> read(TilesetRole role) throws MapException;
    }

    /** The block of a place where there is no cell. It is stored as the greatest block that the file can hold. */
    private final int noBlock;

    private final int columns;
    private final int rows;
    private final int[] blocks;
    private final int[] collision;
    private final int[] heights;

    CellLayers(int columns, int rows, int[] blocks, int[] collision, int[] heights, int noBlock) {
        this.columns = columns;
        this.rows = rows;
        this.blocks = blocks;
        this.collision = collision;
        this.heights = heights;
        this.noBlock = noBlock;
    }

    /** Adds the behaviours; {@code split} is the first secondary block. A tileset that no cell uses is not read. */
    Layers.Builder withBehaviors(int split, Tilesets tilesets, Notes notes) throws MapException {
        Layers.Builder layers = new Layers.Builder(columns, rows);
        Cache<TilesetRole, Optional<List<Block>>> read = new Cache<>();
        int unlisted = 0;
        int firstUnlisted = 0;
        for (int cell = 0; cell < blocks.length; cell++) {
            if (isMissing(cell)) {
                layers.set(cell, noBlock, 0, 1, 0, Traits.NONE);
                continue;
            }
            TilesetRole role = blocks[cell] < split ? TilesetRole.PRIMARY : TilesetRole.SECONDARY;
            Optional<List<Block>> tileset = read.get(role, () -> tilesets.read(role));
            int index = role == TilesetRole.PRIMARY ? blocks[cell] : blocks[cell] - split;
            Block block = Block.PLAIN;
            if (tileset.isPresent() && index < tileset.get().size()) {
                block = tileset.get().get(index);
            } else if (tileset.isPresent() && unlisted++ == 0) {
                firstUnlisted = cell;
            }
            layers.set(cell, blocks[cell], heights[cell], collision[cell], block.behavior(), block.traits());
        }
        if (unlisted > 0) {
            notes.info("cells whose block is past the end of its tileset have no behaviour: " + unlisted
                    + ", starting with block " + blocks[firstUnlisted] + " at " + firstUnlisted % columns + ", "
                    + firstUnlisted / columns + "; check the tilesets and the family");
        }
        return layers;
    }

    int[] usedBlocks() {
        return Arrays.stream(blocks)
                .filter(block -> block != noBlock)
                .distinct()
                .toArray();
    }

    int columns() {
        return columns;
    }

    int rows() {
        return rows;
    }

    /** Whether the place is on the grid, and has a cell with no collision. */
    boolean isOpen(long x, long y) {
        int cell = (int) (y * columns + x);
        return x >= 0 && y >= 0 && x < columns && y < rows && collision[cell] == 0 && !isMissing(cell);
    }

    private boolean isMissing(int cell) {
        return blocks[cell] == noBlock && collision[cell] == 0 && heights[cell] == 0;
    }
}
