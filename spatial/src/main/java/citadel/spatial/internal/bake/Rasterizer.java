package citadel.spatial.internal.bake;

import java.util.Arrays;

/**
 * Marks every voxel that a triangle touches, as Recast's rasteriser does, but with no polygon clipping. The part of a
 * triangle in one row is convex, so its heights in a cell are extreme on its outline: tracing that outline is enough.
 */
final class Rasterizer {
    private final SolidSpans spans;
    private final int width;
    private final double[] low;
    private final double[] high;
    private int firstCell;
    private int lastCell;

    // The current triangle in tile coordinates, sorted so that az <= bz <= cz.
    private double ax;
    private double ay;
    private double az;
    private double bx;
    private double by;
    private double bz;
    private double cx;
    private double cy;
    private double cz;

    Rasterizer(SolidSpans spans) {
        this.spans = spans;
        this.width = spans.width;
        this.low = new double[width];
        this.high = new double[width];
        Arrays.fill(low, Double.POSITIVE_INFINITY);
        Arrays.fill(high, Double.NEGATIVE_INFINITY);
    }

    /** Adds the triangle whose corners are at three offsets in {@code vertices}. The tile starts at the given cell. */
    void add(float[] vertices, int a, int b, int c, boolean walkable, int originX, int originZ) {
        if (vertices[a + 2] > vertices[b + 2]) {
            add(vertices, b, a, c, walkable, originX, originZ);
        } else if (vertices[b + 2] > vertices[c + 2]) {
            add(vertices, a, c, b, walkable, originX, originZ);
        } else {
            ax = (double) vertices[a] - originX;
            ay = vertices[a + 1];
            az = (double) vertices[a + 2] - originZ;
            bx = (double) vertices[b] - originX;
            by = vertices[b + 1];
            bz = (double) vertices[b + 2] - originZ;
            cx = (double) vertices[c] - originX;
            cy = vertices[c + 1];
            cz = (double) vertices[c + 2] - originZ;
            int lastRow = (int) Math.min(width - 1, Math.floor(cz));
            for (int row = (int) Math.max(0, az); row <= lastRow; row++) {
                traceRow(Math.max(az, row), Math.min(cz, row + 1));
                flushRow(row, walkable);
            }
        }
    }

    private void traceRow(double near, double far) {
        firstCell = width;
        lastCell = -1;
        if (az == cz) {
            trace(ax, ay, bx, by);
            trace(bx, by, cx, cy);
            trace(ax, ay, cx, cy);
            return;
        }
        // One side of the row is on the long edge from a to c, the other on the two short edges by way of b.
        double nearLong = (near - az) / (cz - az);
        double farLong = (far - az) / (cz - az);
        double x0 = ax + (cx - ax) * nearLong;
        double y0 = ay + (cy - ay) * nearLong;
        double x1 = ax + (cx - ax) * farLong;
        double y1 = ay + (cy - ay) * farLong;
        double nearShort = towardsEnd(near);
        double farShort = towardsEnd(far);
        double x2 = bx + ((near < bz ? ax : cx) - bx) * nearShort;
        double y2 = by + ((near < bz ? ay : cy) - by) * nearShort;
        double x3 = bx + ((far < bz ? ax : cx) - bx) * farShort;
        double y3 = by + ((far < bz ? ay : cy) - by) * farShort;
        trace(x0, y0, x1, y1);
        trace(x0, y0, x2, y2);
        trace(x1, y1, x3, y3);
        if (near < bz && bz < far) {
            trace(x2, y2, bx, by);
            trace(bx, by, x3, y3);
        } else {
            trace(x2, y2, x3, y3);
        }
    }

    /** How far {@code z} is from b towards a, if it lies before b, or else towards c. */
    private double towardsEnd(double z) {
        return z == bz ? 0 : (z - bz) / ((z < bz ? az : cz) - bz);
    }

    /** Widens the height range of each cell that a segment of the outline passes through. */
    private void trace(double fromX, double fromY, double toX, double toY) {
        double leftX = Math.min(fromX, toX);
        double rightX = Math.max(fromX, toX);
        if (rightX < 0 || leftX >= width) {
            return;
        }
        double leftY = fromX <= toX ? fromY : toY;
        double rightY = fromX <= toX ? toY : fromY;
        int first = (int) Math.max(0, leftX);
        int last = (int) Math.min(width - 1, rightX);
        firstCell = Math.min(firstCell, first);
        lastCell = Math.max(lastCell, last);
        if (leftX >= 0 && rightX < first + 1) {
            low[first] = Math.min(low[first], Math.min(fromY, toY));
            high[first] = Math.max(high[first], Math.max(fromY, toY));
            return;
        }
        double gradient = (rightY - leftY) / (rightX - leftX);
        double entry = leftX < 0 ? leftY - leftX * gradient : leftY;
        for (int cell = first; cell <= last; cell++) {
            double exit = cell + 1 > rightX ? rightY : leftY + (cell + 1 - leftX) * gradient;
            low[cell] = Math.min(low[cell], Math.min(entry, exit));
            high[cell] = Math.max(high[cell], Math.max(entry, exit));
            entry = exit;
        }
    }

    private void flushRow(int row, boolean walkable) {
        for (int cell = firstCell; cell <= lastCell; cell++) {
            int bottom = (int) low[cell];
            int top = Math.max(bottom + 1, (int) Math.ceil(high[cell]));
            spans.add(row * width + cell, bottom, top, walkable ? (float) high[cell] : SolidSpans.NO_GROUND);
            low[cell] = Double.POSITIVE_INFINITY;
            high[cell] = Double.NEGATIVE_INFINITY;
        }
    }
}
