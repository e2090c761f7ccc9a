package citadel.spatial.bake;

import static citadel.spatial.bake.VoxelTriangles.CELL;

import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.bake.VoxelTriangles.Tile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.ContourSet;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.PolyMeshDetail;
import org.recast4j.recast.RecastArea;
import org.recast4j.recast.RecastConstants;
import org.recast4j.recast.RecastContour;
import org.recast4j.recast.RecastMesh;
import org.recast4j.recast.RecastMeshDetail;
import org.recast4j.recast.RecastRegion;
import org.recast4j.recast.Telemetry;

/**
 * Bakes a 3D map with Recast's stages, a tile at a time. Each tile is baked at the origin, where Recast's tolerances
 * hold, and keeps nothing but its result. An instance belongs to one thread.
 */
public final class VoxelBaker {
    private static final int MAX_RADIUS_CELLS = 32;

    private final VoxelSettings settings;
    private final VoxelTriangles level;
    /** In navigation units. */
    private final float cellHeight;

    private final SolidSpans solid;
    private final Rasterizer rasterizer;
    private final OpenSpans open;

    private VoxelBaker(VoxelSettings settings, VoxelTriangles level) {
        int width = settings.tileCells() + 2 * settings.borderCells();
        this.settings = settings;
        this.level = level;
        this.cellHeight = (float) (settings.cellHeight() / level.frame().unit());
        this.solid = new SolidSpans(width);
        this.rasterizer = new Rasterizer(solid);
        this.open = new OpenSpans(settings, width);
    }

    public static DetourTiles bake(GameMap map, VoxelSettings settings, Progress progress) throws MapException {
        if (settings.radiusCells() > MAX_RADIUS_CELLS) {
            throw new MapException(
                    "cell_size is too small: it must be at least 1/" + MAX_RADIUS_CELLS + " of the radius");
        }
        VoxelTriangles level = new VoxelTriangles(map, settings);
        List<Tile> tiles = level.tiles();
        List<MeshData> baked = Workers.bake(
                tiles.size(),
                () -> {
                    VoxelBaker baker = new VoxelBaker(settings, level);
                    return index -> baker.bakeTile(tiles.get(index));
                },
                progress);
        // In the corner of a room the mesh is a diagonal away: the radius, plus what voxels and simplifying take.
        double edgeMargin = 1.5 * (settings.radiusCells() + 2.5) * CELL;
        return new DetourTiles(level.frame(), settings.tileCells() * CELL, baked, edgeMargin);
    }

    private Optional<MeshData> bakeTile(Tile tile) throws MapException {
        int originX = tile.x() * settings.tileCells() - settings.borderCells();
        int originZ = tile.z() * settings.tileCells() - settings.borderCells();
        solid.clear();
        IntList triangles = tile.triangles();
        for (int i = 0; i < triangles.size(); i++) {
            int triangle = triangles.get(i);
            rasterizer.add(
                    level.vertices(),
                    level.corner(triangle, 0),
                    level.corner(triangle, 1),
                    level.corner(triangle, 2),
                    level.isWalkable(triangle),
                    originX,
                    originZ);
        }
        open.collect(solid);
        try {
            return polygons(tile, true);
        } catch (RuntimeException watershedFailure) {
            // Watershed regions give the best polygons but can overlap, as on a spiral stair. Monotone ones cannot.
            try {
                return polygons(tile, false);
            } catch (RuntimeException e) {
                Vec3 place = level.frame().toMap(originX * CELL, 0, originZ * CELL);
                throw new MapException(
                        String.format(
                                Locale.ROOT,
                                "Recast cannot bake the tile at (%.1f, %.1f, %.1f): %s; try another cell_size in the map's .toml file",
                                place.x(),
                                place.y(),
                                place.z(),
                                e.getMessage()),
                        e);
            }
        }
    }

    private Optional<MeshData> polygons(Tile tile, boolean watershed) throws MapException {
        CompactHeightfield field = open.compact(cellHeight);
        Telemetry log = new Warnings(watershed);
        RecastArea.erodeWalkableArea(log, settings.radiusCells(), field);
        if (watershed) {
            RecastRegion.buildDistanceField(log, field);
            RecastRegion.buildRegions(log, field, VoxelSettings.MIN_REGION_AREA, VoxelSettings.MERGE_REGION_AREA);
        } else {
            RecastRegion.buildRegionsMonotone(
                    log, field, VoxelSettings.MIN_REGION_AREA, VoxelSettings.MERGE_REGION_AREA);
        }
        // Contours leave out the border, and this puts the rest at the origin.
        field.bmin[0] = -settings.borderCells() * CELL;
        field.bmin[2] = field.bmin[0];
        ContourSet contours = RecastContour.buildContours(
                log,
                field,
                VoxelSettings.MAX_EDGE_ERROR,
                VoxelSettings.MAX_EDGE_LENGTH,
                RecastConstants.RC_CONTOUR_TESS_WALL_EDGES);
        PolyMesh polygons = RecastMesh.buildPolyMesh(log, contours, VoxelSettings.POLYGON_CORNERS);
        if (polygons.npolys == 0) {
            return Optional.empty();
        }
        PolyMeshDetail detail = RecastMeshDetail.buildPolyMeshDetail(
                new Warnings(false), polygons, field, VoxelSettings.DETAIL_SPACING * CELL, (float)
                        (settings.detailError() / level.frame().unit()));
        MeshData data = NavMeshBuilder.createNavMeshData(detourInput(tile, polygons, detail));
        place(data.verts, data, 0);
        // Recast lifts detail points by a cell.
        place(data.detailVerts, data, 1);
        return Optional.of(data);
    }

    private NavMeshDataCreateParams detourInput(Tile tile, PolyMesh polygons, PolyMeshDetail detail) {
        NavMeshDataCreateParams input =
                TileInput.of(polygons.verts, polygons.nverts, polygons.polys, polygons.npolys, polygons.nvp);
        input.detailMeshes = detail.meshes;
        input.detailVerts = detail.verts;
        input.detailVertsCount = detail.nverts;
        input.detailTris = detail.tris;
        input.detailTriCount = detail.ntris;
        input.tileX = tile.x();
        input.tileZ = tile.z();
        input.cs = CELL;
        input.ch = cellHeight;
        input.walkableHeight = settings.heightCells() * cellHeight;
        input.walkableRadius = settings.radiusCells() * CELL;
        input.walkableClimb = settings.climbCells() * cellHeight;
        input.bmin = new float[3];
        input.bmax = new float[3];
        return input;
    }

    /** Moves points from the origin to their tile, and from the top of their voxel down to the real ground. */
    private void place(float[] points, MeshData data, int liftCells) {
        float tileWidth = settings.tileCells() * CELL;
        float[] min = data.header.bmin;
        float[] max = data.header.bmax;
        min[0] = data.header.x * tileWidth;
        min[2] = data.header.y * tileWidth;
        max[0] = min[0] + tileWidth;
        max[2] = min[2] + tileWidth;
        for (int i = 0; i < points.length; i += 3) {
            int cornerX = Math.round(points[i] / CELL) + settings.borderCells();
            int cornerZ = Math.round(points[i + 2] / CELL) + settings.borderCells();
            points[i] += min[0];
            points[i + 1] = open.groundAt(cornerX, cornerZ, points[i + 1] / cellHeight - liftCells) * cellHeight;
            points[i + 2] += min[2];
            max[1] = Math.max(max[1], points[i + 1]);
        }
    }

    /** Keeps Recast from printing. Its warnings mean lost ground, so where there is a second way they are failures. */
    private static final class Warnings extends Telemetry {
        private final boolean fatal;

        Warnings(boolean fatal) {
            this.fatal = fatal;
        }

        @Override
        public void startTimer(String name) {}

        @Override
        public void stopTimer(String name) {}

        @Override
        public void warn(String message) {
            if (fatal) {
                throw new IllegalStateException(message);
            }
        }
    }
}
