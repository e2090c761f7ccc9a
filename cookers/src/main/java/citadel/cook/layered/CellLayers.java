package citadel.cook.layered;

import citadel.cook.format.GameFamily;
import citadel.cook.format.Notes;
import citadel.cook.io.Cache;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.Traits;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The three layers that a map stores, row by row from the north-west. */
final class CellLayers {
    // The traits that behaviours are made of.
    private static final int OPEN = Traits.WATER | Traits.OPEN_WATER;
    private static final int EAST = Traits.wall(Heading.EAST);
    private static final int WEST = Traits.wall(Heading.WEST);
    private static final int NORTH = Traits.wall(Heading.NORTH);
    private static final int SOUTH = Traits.wall(Heading.SOUTH);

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

    /** What a behaviour does, as bits of {@link Traits}. */
    static int traits(GameFamily family, int behavior) {
        // Each run of four goes east, west, north, south.
        Heading heading = Heading.ALL.get(behavior & 3);
        return switch (behavior) {
            case 0x30, 0x31, 0x32, 0x33 -> Traits.wall(heading);
            case 0x34 -> NORTH | EAST;
            case 0x35 -> NORTH | WEST;
            case 0x36 -> SOUTH | EAST;
            case 0x37 -> SOUTH | WEST;
            case 0xC0 -> family == GameFamily.RSE ? NORTH | SOUTH : Traits.NONE;
            case 0xC1, 0xBE -> family == GameFamily.RSE ? EAST | WEST : Traits.NONE;
            case 0x38, 0x39, 0x3A, 0x3B -> Traits.ledge(heading);
            case 0x40, 0x41, 0x42, 0x43 -> Traits.forced(heading);
            case 0x44, 0x45, 0x46, 0x47 -> Traits.forced(heading) | Traits.SLIDE;
            case 0x50, 0x51, 0x52, 0x53 -> Traits.forced(heading) | OPEN;
            case 0x13 -> Traits.WATER | Traits.WATERFALL;
            case 0x10, 0x11, 0x12, 0x15 -> OPEN;
            case 0x14 -> family == GameFamily.RSE ? OPEN : Traits.NONE;
            case 0x19, 0x22, 0x2A, 0x6C, 0x6D, 0x6F -> family == GameFamily.RSE ? Traits.WATER : Traits.NONE;
            case 0x1A, 0x1B -> family == GameFamily.FRLG ? OPEN : Traits.NONE;
            default -> Traits.NONE;
        };
    }
}
