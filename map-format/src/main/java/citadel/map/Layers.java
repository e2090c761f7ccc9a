package citadel.map;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cells and entities of a layered grid. Cells are numbered row by row from the north-west. Immutable. */
public final class Layers {
    /** The width of a cell, in map units. */
    public static final int CELL = 16;

    public static final int MAX_SIDE = 4096;
    public static final int MAX_CELLS = 1 << 20;

    /** The height of a cell that joins levels. */
    public static final int JOIN = 0;

    /** The height of a cell that keeps the walker's level, and the greatest height. */
    public static final int BRIDGE = 15;

    private final int columns;
    private final int rows;
    private final char[] blocks;
    private final byte[] heights;
    private final byte[] collision;
    private final char[] behaviors;
    private final char[] traits;
    private final List<Entity> entities;

    /**
     * Something placed on a cell, which may lie off the grid.
     *
     * @param marker its index among the map's markers, where its name, type and properties are
     */
    public record Entity(int x, int y, int height, int marker) {
        public Entity {
            checkHeight(height);
        }
    }

    private Layers(Builder built, List<Entity> entities) {
        columns = built.columns;
        rows = built.rows;
        blocks = built.blocks;
        heights = built.heights;
        collision = built.collision;
        behaviors = built.behaviors;
        traits = built.traits;
        this.entities = List.copyOf(entities);
    }

    /** Collects the cells. It must not be used after {@link #build}. */
    public static final class Builder {
        private final int columns;
        private final int rows;
        private final char[] blocks;
        private final byte[] heights;
        private final byte[] collision;
        private final char[] behaviors;
        private final char[] traits;

        public Builder(long columns, long rows) throws MapException {
            int count = cellCount(columns, rows);
            this.columns = (int) columns;
            this.rows = (int) rows;
            blocks = new char[count];
            heights = new byte[count];
            collision = new byte[count];
            behaviors = new char[count];
            traits = new char[count];
        }

        /** A block and a behaviour take 16 bits, a height 4 and a collision value 8. */
        public void set(int cell, int block, int height, int collisionValue, int behavior, int cellTraits) {
            checkHeight(height);
            if ((block | behavior | cellTraits) >>> 16 != 0 || collisionValue >>> 8 != 0) {
                throw new IllegalArgumentException("a value of cell " + cell + " is out of range");
            }
            blocks[cell] = (char) block;
            heights[cell] = (byte) height;
            collision[cell] = (byte) collisionValue;
            behaviors[cell] = (char) behavior;
            traits[cell] = (char) cellTraits;
        }

        public Layers build(List<Entity> entities) {
            return new Layers(this, entities);
        }
    }

    /** Fails if a grid of that size is empty or past the limits. */
    public static int cellCount(long columns, long rows) throws MapException {
        if (columns < 1 || rows < 1 || columns > MAX_SIDE || rows > MAX_SIDE || columns * rows > MAX_CELLS) {
            throw new MapException("the grid is " + columns + " by " + rows + " cells; each side must be from 1 to "
                    + MAX_SIDE + ", with at most " + MAX_CELLS + " cells in all");
        }
        return (int) (columns * rows);
    }

    /** The map point for a cell's middle at a walker's height. */
    public static Vec3 point(int x, int y, int height) {
        return new Vec3((x + 0.5) * CELL, height, (y + 0.5) * CELL);
    }

    private static void checkHeight(int height) {
        if (height < JOIN || height > BRIDGE) {
            throw new IllegalArgumentException("height " + height + " is not from 0 to 15");
        }
    }

    public int columns() {
        return columns;
    }

    public int rows() {
        return rows;
    }

    public int cellCount() {
        return blocks.length;
    }

    public boolean contains(int x, int y) {
        return x >= 0 && y >= 0 && x < columns && y < rows;
    }

    /** The number of a cell that the grid {@link #contains}. */
    public int cell(int x, int y) {
        return y * columns + x;
    }

    public int block(int cell) {
        return blocks[cell];
    }

    public int height(int cell) {
        return heights[cell];
    }

    public int collision(int cell) {
        return Byte.toUnsignedInt(collision[cell]);
    }

    public boolean isBlocked(int cell) {
        return collision[cell] != 0;
    }

    /** The game's own number for what the block does. {@link #traits} says what it means. */
    public int behavior(int cell) {
        return behaviors[cell];
    }

    /** The bits of {@link Traits}. */
    public int traits(int cell) {
        return traits[cell];
    }

    public List<Entity> entities() {
        return entities;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Layers that
                && columns == that.columns
                && Arrays.equals(blocks, that.blocks)
                && Arrays.equals(heights, that.heights)
                && Arrays.equals(collision, that.collision)
                && Arrays.equals(behaviors, that.behaviors)
                && Arrays.equals(traits, that.traits)
                && entities.equals(that.entities);
    }

    @Override
    public int hashCode() {
        return Objects.hash(columns, Arrays.hashCode(blocks), Arrays.hashCode(heights), entities);
    }
}
