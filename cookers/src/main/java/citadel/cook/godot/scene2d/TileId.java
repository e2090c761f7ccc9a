package citadel.cook.godot.scene2d;

import java.util.Comparator;
import org.joml.Matrix3x2d;

/**
 * What a cell holds.
 *
 * @param alternative with the cell's flips in its high bits; in a collection of scenes, the scene's id
 */
record TileId(int source, int column, int row, int alternative) implements Comparable<TileId> {
    private static final int FLIP_H = 1 << 12;
    private static final int FLIP_V = 1 << 13;
    private static final int TRANSPOSE = 1 << 14;

    private static final Comparator<TileId> ORDER = Comparator.comparingInt(TileId::source)
            .thenComparingInt(TileId::column)
            .thenComparingInt(TileId::row)
            .thenComparingInt(TileId::alternative);

    TileId unflipped() {
        return new TileId(source, column, row, alternative & ~(FLIP_H | FLIP_V | TRANSPOSE));
    }

    /** About the centre of the cell. Godot transposes first. */
    Matrix3x2d flips() {
        int x = (alternative & FLIP_H) == 0 ? 1 : -1;
        int y = (alternative & FLIP_V) == 0 ? 1 : -1;
        return (alternative & TRANSPOSE) == 0 ? new Matrix3x2d(x, 0, 0, y, 0, 0) : new Matrix3x2d(0, y, x, 0, 0, 0);
    }

    /**
     * The ids of one atlas have many hash collisions, and a HashMap stays fast on those only if the keys are
     * comparable.
     */
    @Override
    public int compareTo(TileId other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return "tile " + column + ":" + row + "/" + unflipped().alternative + " of source " + source;
    }
}
