package citadel.cook.heightmap;

import citadel.cook.format.HeightmapOptions;
import citadel.map.MapException;
import java.util.BitSet;

/** A grid of unsigned samples, stored row by row, some of which may be holes. */
final class HeightSamples {
    final int columns;
    final int rows;

    /** The largest sample that the file could hold. */
    final int white;

    final char[] values;
    final BitSet holes = new BitSet();

    /** Refuses a grid past the limit before it allocates. */
    HeightSamples(int columns, int rows, int white) throws MapException {
        checkSize(columns, rows);
        this.columns = columns;
        this.rows = rows;
        this.white = white;
        values = new char[columns * rows];
    }

    void makeHolesOf(int value) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == value) {
                holes.set(i);
            }
        }
    }

    static void checkSize(int columns, int rows) throws MapException {
        if (Math.max(columns, rows) > HeightmapOptions.MAX_SIDE) {
            throw new MapException("it has " + columns + " by " + rows + " samples, above the limit of "
                    + HeightmapOptions.MAX_SIDE + " a side; scale it down or split it");
        }
    }
}
