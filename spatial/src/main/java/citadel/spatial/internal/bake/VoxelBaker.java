package citadel.spatial.internal.bake;

import static citadel.spatial.internal.bake.VoxelTriangles.CELL;

import citadel.map.GameMap;
import citadel.map.IntList;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.internal.bake.VoxelTriangles.Tile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.Poly;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.ContourSet;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastConstants;
import org.recast4j.recast.RecastContour;
import org.recast4j.recast.RecastMesh;
import org.recast4j.recast.RecastRegion;
import org.recast4j.recast.Telemetry;

/**
 * Bakes a 3D map a tile at a time, keeping nothing but each tile's result. Recast makes the regions, contours and
 * polygons; the stages before them are done here on flat arrays. An instance belongs to one thread.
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
    private final HeightFit fit = new HeightFit();
    /** Null if the map has no surfaces. */
    private final @Nullable SurfacePainter painter;

    private VoxelBaker(VoxelSettings settings, VoxelTriangles level, SurfacePainter.@Nullable Ranks ranks) {
        int width = settings.tileCells() + 2 * settings.borderCells();
        this.settings = settings;
        this.level = level;
        this.cellHeight = (float) (settings.cellHeight() / level.frame().unit());
        this.solid = new SolidSpans(width);
        this.rasterizer = new Rasterizer(solid);
        this.open = new OpenSpans(settings, width);
        this.painter = ranks == null ? null : new SurfacePainter(level, ranks, open, width, settings.climbCells());
    }

    public static DetourTiles bake(GameMap map, VoxelSettings settings, BiConsumer<Integer, Integer> progress)
            throws MapException {
        if (settings.radiusCells() > MAX_RADIUS_CELLS) {
            throw new MapException(
                    "cell_size is too small: it must be at least 1/" + MAX_RADIUS_CELLS + " of the radius");
        }
        VoxelTriangles level = new VoxelTriangles(map, settings);
        List<Tile> tiles = level.tiles();
        SurfacePainter.Ranks ranks = map.surfaces().names().isEmpty() ? null : new SurfacePainter.Ranks(map, level);
        List<BakedTile> baked = TileWorkers.bake(
                tiles.size(),
                () -> {
                    VoxelBaker baker = new VoxelBaker(settings, level, ranks);
                    return index -> baker.bakeTile(tiles.get(index));
                },
                progress);
        // This is the diagonal from a room's corner to the mesh: the radius, plus what voxels and simplifying lose.
        double edgeMargin = 1.5 * (settings.radiusCells() + 2.5) * CELL;
        return new DetourTiles(
                level.frame(),
                settings.tileCells() * CELL,
                baked,
                edgeMargin,
                map.surfaces().names(),
                VoxelDivisions.TOLERANCE);
    }

    private Optional<BakedTile> bakeTile(Tile tile) throws MapException {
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
        int surface = painter == null ? 0 : painter.paint(triangles, originX, originZ);
        try {
            return polygons(tile, surface, true);
        } catch (RuntimeException watershedFailure) {
            // Watershed regions give the best polygons but can overlap, as on a spiral stair. Monotone ones cannot.
            try {
                return polygons(tile, surface, false);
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

    /** The {@code surface} is the whole tile's, or unknown if the tile has several. */
    private Optional<BakedTile> polygons(Tile tile, int surface, boolean watershed) throws MapException {
        CompactHeightfield field = open.compact(cellHeight);
        Telemetry log = new Warnings(watershed);
        if (watershed) {
            RecastRegion.buildRegions(log, field, settings.minRegionCells(), settings.mergeRegionCells());
        } else {
            RecastRegion.buildRegionsMonotone(log, field, settings.minRegionCells(), settings.mergeRegionCells());
        }
        ContourSet contours = RecastContour.buildContours(
                log,
                field,
                VoxelSettings.MAX_EDGE_ERROR,
                settings.maxEdgeCells(),
                RecastConstants.RC_CONTOUR_TESS_WALL_EDGES);
        PolyMesh polygons = RecastMesh.buildPolyMesh(log, contours, VoxelSettings.POLYGON_CORNERS);
        if (polygons.npolys == 0) {
            return Optional.empty();
        }
        MeshData data = NavMeshBuilder.createNavMeshData(detourInput(tile, polygons));
        // Lower each corner from the top of its voxel to the real ground.
        int border = settings.borderCells();
        for (int i = 0; i < data.verts.length; i += 3) {
            data.verts[i + 1] = cellHeight
                    * open.groundAt(polygons.verts[i] + border, polygons.verts[i + 2] + border, polygons.verts[i + 1]);
        }
        GroundSampler sampler = new GroundSampler(open, field, polygons);
        List<float[]> heights = new ArrayList<>();
        for (Poly polygon : data.polys) {
            fit.begin(data, polygon);
            sampler.sample(data, polygon, fit);
            heights.add(fit.finish(settings.heightCells() * cellHeight / 4));
            data.header.bmax[1] = Math.max(data.header.bmax[1], heights.get(polygon.index)[4]);
        }
        return Optional.of(new BakedTile(data, heights, divisions(data, surface, field, sampler)));
    }

    private List<Division> divisions(MeshData data, int surface, CompactHeightfield field, GroundSampler sampler) {
        if (painter == null) {
            return List.of();
        }
        if (surface != SurfacePainter.UNKNOWN) {
            return Collections.nCopies(data.polys.length, new Division.Whole(surface));
        }
        int[] spanSurfaces = painter.ofSpans(field.spanCount);
        SurfaceSimplifier.simplify(open, spanSurfaces, settings.radiusCells());
        return Arrays.stream(data.polys)
                .map(new VoxelDivisions(data, field, sampler, spanSurfaces)::of)
                .toList();
    }

    private NavMeshDataCreateParams detourInput(Tile tile, PolyMesh polygons) {
        NavMeshDataCreateParams input =
                BakedTile.detourInput(polygons.verts, polygons.nverts, polygons.polys, polygons.npolys, polygons.nvp);
        float tileWidth = settings.tileCells() * CELL;
        input.tileX = tile.x();
        input.tileZ = tile.z();
        input.cs = CELL;
        input.ch = cellHeight;
        input.walkableHeight = settings.heightCells() * cellHeight;
        input.walkableRadius = settings.radiusCells() * CELL;
        input.walkableClimb = settings.climbCells() * cellHeight;
        input.bmin = new float[] {tile.x() * tileWidth, 0, tile.z() * tileWidth};
        input.bmax = new float[] {(tile.x() + 1) * tileWidth, 0, (tile.z() + 1) * tileWidth};
        return input;
    }

    /** Keeps Recast from printing. A warning means lost ground, so it is fatal if there is another method to try. */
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
