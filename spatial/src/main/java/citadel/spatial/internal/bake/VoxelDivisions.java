package citadel.spatial.internal.bake;

import static citadel.spatial.internal.bake.SurfacePainter.UNKNOWN;
import static citadel.spatial.internal.bake.VoxelTriangles.CELL;

import citadel.map.IntList;
import java.util.Arrays;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.Poly;
import org.recast4j.recast.CompactHeightfield;

/** Plans how to divide the polygons of one tile, from the surfaces of the cells under them. */
final class VoxelDivisions {
    /** In navigation units. Under half a cell, so that a strip one cell wide keeps its two sides apart. */
    static final double TOLERANCE = 0.4 * CELL;

    private final MeshData tile;
    private final GroundSampler sampler;
    private final int[] spanSurfaces;
    private final int width;
    private final int border;
    /** The surface of each cell in and around the current polygon, on that polygon's floor. */
    private final int[] grid;

    VoxelDivisions(MeshData tile, CompactHeightfield field, GroundSampler sampler, int[] spanSurfaces) {
        this.tile = tile;
        this.sampler = sampler;
        this.spanSurfaces = spanSurfaces;
        this.width = field.width;
        this.border = field.borderSize;
        this.grid = new int[width * width];
        Arrays.fill(grid, UNKNOWN);
    }

    Division of(Poly polygon) {
        IntList cells = sampler.cellsNear(polygon, true);
        for (int at = 0; at < cells.size(); at += 3) {
            grid[index(cells.get(at), cells.get(at + 1))] = spanSurfaces[cells.get(at + 2)];
        }
        BorderSimplifier borders = new BorderSimplifier();
        for (int at = 0; at < cells.size(); at += 3) {
            int column = cells.get(at);
            int row = cells.get(at + 1);
            if (differ(index(column, row), index(column - 1, row))) {
                borders.add(new Coordinate(column, row), new Coordinate(column, row + 1));
            }
            if (differ(index(column, row), index(column, row - 1))) {
                borders.add(new Coordinate(column, row), new Coordinate(column + 1, row));
            }
        }
        List<LineSegment> segments = borders.ofCells().stream()
                .map(segment -> new LineSegment(toNav(segment.p0), toNav(segment.p1)))
                .toList();
        Division division = new DivisionPlanner((x, z) -> surfaceAt(x, z, cells), TOLERANCE)
                .plan(BakedTile.outline(tile, polygon), segments);
        for (int at = 0; at < cells.size(); at += 3) {
            grid[index(cells.get(at), cells.get(at + 1))] = UNKNOWN;
        }
        return division;
    }

    private boolean differ(int cell, int other) {
        return grid[other] != UNKNOWN && grid[other] != grid[cell];
    }

    /** A polygon can overhang its cells, so a point outside them takes the surface of the nearest. */
    private int surfaceAt(double x, double z, IntList cells) {
        int column = (int) ((x - tile.header.bmin[0]) / CELL);
        int row = (int) ((z - tile.header.bmin[2]) / CELL);
        if (grid[index(column, row)] != UNKNOWN) {
            return grid[index(column, row)];
        }
        int surface = 0;
        int nearest = Integer.MAX_VALUE;
        for (int at = 0; at < cells.size(); at += 3) {
            int distance = Math.abs(cells.get(at) - column) + Math.abs(cells.get(at + 1) - row);
            if (distance < nearest) {
                nearest = distance;
                surface = spanSurfaces[cells.get(at + 2)];
            }
        }
        return surface;
    }

    private Coordinate toNav(Coordinate cell) {
        return new Coordinate(tile.header.bmin[0] + cell.x * CELL, tile.header.bmin[2] + cell.y * CELL);
    }

    private int index(int column, int row) {
        return (row + border) * width + column + border;
    }
}
