package citadel.spatial.internal.bake;

import static citadel.spatial.internal.bake.VoxelTriangles.CELL;

import citadel.map.IntList;
import citadel.spatial.internal.mesh.Planar;
import java.util.BitSet;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.Poly;
import org.recast4j.recast.CompactCell;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastConstants;

/** Samples the ground under a tile's polygons. Where floors overlap, a polygon's region picks the right one. */
final class GroundSampler {
    private static final int[] STEP_X = {-1, 0, 1, 0};
    private static final int[] STEP_Z = {0, 1, 0, -1};

    private final OpenSpans open;
    private final CompactHeightfield field;
    private final PolyMesh polygons;
    private final BitSet flooded = new BitSet();

    GroundSampler(OpenSpans open, CompactHeightfield field, PolyMesh polygons) {
        this.open = open;
        this.field = field;
        this.polygons = polygons;
    }

    /** Adds the middle of each cell that the polygon covers. */
    void sample(MeshData tile, Poly polygon, HeightFit fit) {
        int region = polygons.regs[polygon.index];
        if (region == RecastConstants.RC_MULTIPLE_REGS) {
            flood(polygon);
        }
        int firstRow = Integer.MAX_VALUE;
        int rowLimit = 0;
        for (int corner = 0; corner < polygon.vertCount; corner++) {
            firstRow = Math.min(firstRow, coordinate(polygon, corner, 2));
            rowLimit = Math.max(rowLimit, coordinate(polygon, corner, 2));
        }
        for (int row = firstRow; row < rowLimit; row++) {
            double left = Double.POSITIVE_INFINITY;
            double right = Double.NEGATIVE_INFINITY;
            for (int a = 0, b = polygon.vertCount - 1; a < polygon.vertCount; b = a++) {
                int fromZ = coordinate(polygon, a, 2);
                int toZ = coordinate(polygon, b, 2);
                if ((fromZ <= row) != (toZ <= row)) {
                    int fromX = coordinate(polygon, a, 0);
                    double x = fromX + (coordinate(polygon, b, 0) - fromX) * (row + 0.5 - fromZ) / (toZ - fromZ);
                    left = Math.min(left, x);
                    right = Math.max(right, x);
                }
            }
            for (int column = (int) Math.ceil(left - 0.5); column <= right - 0.5; column++) {
                CompactCell cell = cell(column, row);
                for (int span = cell.index; span < cell.index + cell.count; span++) {
                    if (region == RecastConstants.RC_MULTIPLE_REGS
                            ? flooded.get(span)
                            : field.spans[span].reg == region) {
                        fit.add(
                                tile.header.bmin[0] + (column + 0.5f) * CELL,
                                open.ground(span) * field.ch,
                                tile.header.bmin[2] + (row + 0.5f) * CELL);
                        break;
                    }
                }
            }
        }
    }

    /**
     * Marks the spans that can be walked to from a polygon's corners. This is for a polygon that was merged from
     * several regions, and so has no region of its own.
     */
    private void flood(Poly polygon) {
        flooded.clear();
        IntList cells = cellsNear(polygon, false);
        for (int at = 0; at < cells.size(); at += 3) {
            flooded.set(cells.get(at + 2));
        }
    }

    /**
     * Returns the column, row and span of each cell in or next to a polygon. Cells that were eroded for being near a
     * wall are optional.
     */
    IntList cellsNear(Poly polygon, boolean withEroded) {
        IntList cells = new IntList();
        BitSet columns = new BitSet();
        IntList queue = new IntList();
        for (int i = 0; i < 4 * polygon.vertCount; i++) {
            int column = coordinate(polygon, i / 4, 0) - i % 2;
            int row = coordinate(polygon, i / 4, 2) - i / 2 % 2;
            CompactCell cell = cell(column, row);
            for (int span = cell.index; span < cell.index + cell.count; span++) {
                if (Math.abs(field.spans[span].y - coordinate(polygon, i / 4, 1)) <= field.walkableClimb) {
                    queue.add(column, row, span);
                }
            }
        }
        for (int at = 0; at < queue.size(); at += 3) {
            int column = queue.get(at);
            int row = queue.get(at + 1);
            int span = queue.get(at + 2);
            if (columns.get(index(column, row))
                    || (field.areas[span] == RecastConstants.RC_NULL_AREA && !withEroded)
                    || !isNear(polygon, column, row)) {
                continue;
            }
            columns.set(index(column, row));
            cells.add(column, row, span);
            for (int direction = 0; direction < 4; direction++) {
                int next = open.step(span, direction);
                if (next >= 0) {
                    queue.add(column + STEP_X[direction], row + STEP_Z[direction], next);
                }
            }
        }
        return cells;
    }

    /** Whether the cell is within about one cell of the polygon, whose inside is to the right of its edges. */
    private boolean isNear(Poly polygon, int column, int row) {
        for (int from = polygon.vertCount - 1, to = 0; to < polygon.vertCount; from = to++) {
            int dx = coordinate(polygon, to, 0) - coordinate(polygon, from, 0);
            int dz = coordinate(polygon, to, 2) - coordinate(polygon, from, 2);
            double left = Planar.side(
                    0,
                    0,
                    dx,
                    dz,
                    column + 0.5 - coordinate(polygon, from, 0),
                    row + 0.5 - coordinate(polygon, from, 2));
            if (left > Math.abs(dx) + Math.abs(dz)) {
                return false;
            }
        }
        return true;
    }

    /** A corner's coordinate, in cells from the corner of the tile. */
    private int coordinate(Poly polygon, int corner, int axis) {
        return polygons.verts[3 * polygon.verts[corner] + axis];
    }

    private CompactCell cell(int column, int row) {
        return field.cells[index(column, row)];
    }

    private int index(int column, int row) {
        return (row + field.borderSize) * field.width + column + field.borderSize;
    }
}
