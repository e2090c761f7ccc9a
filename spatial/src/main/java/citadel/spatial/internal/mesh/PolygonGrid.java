package citadel.spatial.internal.mesh;

import java.util.function.IntConsumer;

/**
 * Lists the polygons whose boxes touch each square of a grid in plan. The grid wraps around, so its size depends on the
 * number of polygons and not on their spread. A list can therefore include distant polygons. Immutable.
 */
public final class PolygonGrid {
    private static final int MAX_SQUARES_PER_POLYGON = 4;

    private final double extent;
    private final double scale;
    private final int columns;
    private final int rows;
    private final int[] firstEntries;
    private final int[] entries;

    public PolygonGrid(Heights boxes, int polygonCount) {
        double area = 0;
        double span = 0;
        double width = 0;
        double depth = 0;
        for (int polygon = 0; polygon < polygonCount; polygon++) {
            double x = boxes.max(polygon, 0) - boxes.min(polygon, 0);
            double z = boxes.max(polygon, 2) - boxes.min(polygon, 2);
            area += x * z;
            span += (x + z) / 2;
            width = Math.max(width, boxes.max(polygon, 0));
            depth = Math.max(depth, boxes.max(polygon, 2));
        }
        extent = Math.max(width, depth);
        // With squares about as large as the average box, a polygon is listed only a few times.
        scale = 1 / Math.max(1, Math.max(Math.sqrt(area / polygonCount), span / polygonCount));
        int across = powerOfTwoAbove(width * scale);
        int along = powerOfTwoAbove(depth * scale);
        while ((long) across * along > (long) MAX_SQUARES_PER_POLYGON * polygonCount) {
            if (across > along) {
                across /= 2;
            } else {
                along /= 2;
            }
        }
        columns = across;
        rows = along;
        firstEntries = new int[columns * rows + 1];
        list(boxes, polygonCount, new int[0]);
        for (int square = 1; square < firstEntries.length; square++) {
            firstEntries[square] += firstEntries[square - 1];
        }
        entries = new int[firstEntries[columns * rows]];
        list(boxes, polygonCount, entries);
    }

    /**
     * Given an empty array, this counts the entries. Otherwise it fills each list from its end, which leaves the
     * offsets at the lists' starts.
     */
    private void list(Heights boxes, int polygonCount, int[] filled) {
        for (int polygon = polygonCount - 1; polygon >= 0; polygon--) {
            int firstColumn = line(boxes.min(polygon, 0));
            int firstRow = line(boxes.min(polygon, 2));
            int columnCount = Math.min(columns, line(boxes.max(polygon, 0)) - firstColumn + 1);
            int rowCount = Math.min(rows, line(boxes.max(polygon, 2)) - firstRow + 1);
            for (int row = firstRow; row < firstRow + rowCount; row++) {
                for (int column = firstColumn; column < firstColumn + columnCount; column++) {
                    if (filled.length == 0) {
                        firstEntries[square(column, row)]++;
                    } else {
                        filled[--firstEntries[square(column, row)]] = polygon;
                    }
                }
            }
        }
    }

    private static int powerOfTwoAbove(double value) {
        return 2 * Integer.highestOneBit((int) Math.max(1, Math.min(value, 1 << 28)));
    }

    /** The column of an x, or the row of a z. */
    public int line(double coordinate) {
        return (int) Math.max(0, Math.min(coordinate * scale, 1 << 29));
    }

    public int square(int column, int row) {
        return (row & (rows - 1)) * columns + (column & (columns - 1));
    }

    /** Gives every polygon whose box may touch a rectangle, some of them several times. */
    public void visit(double minX, double minZ, double maxX, double maxZ, IntConsumer visitor) {
        int columnLimit = Math.min(line(minX) + columns, line(maxX) + 1);
        int rowLimit = Math.min(line(minZ) + rows, line(maxZ) + 1);
        for (int row = line(minZ); row < rowLimit; row++) {
            for (int column = line(minX); column < columnLimit; column++) {
                int square = square(column, row);
                for (int entry = firstEntry(square); entry < entryLimit(square); entry++) {
                    visitor.accept(entries[entry]);
                }
            }
        }
    }

    /** The greatest coordinate of any polygon in plan. */
    public double extent() {
        return extent;
    }

    public int firstEntry(int square) {
        return firstEntries[square];
    }

    public int entryLimit(int square) {
        return firstEntries[square + 1];
    }

    public int polygon(int entry) {
        return entries[entry];
    }
}
