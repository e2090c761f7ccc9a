package citadel.bench;

import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.spatial.internal.bake.VoxelSettings;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.NavMeshParams;
import org.recast4j.recast.AreaModification;
import org.recast4j.recast.ConvexVolume;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.PolyMeshDetail;
import org.recast4j.recast.Recast;
import org.recast4j.recast.RecastBuilder;
import org.recast4j.recast.RecastBuilderConfig;
import org.recast4j.recast.RecastConfig;
import org.recast4j.recast.RecastConstants.PartitionType;
import org.recast4j.recast.geom.InputGeomProvider;
import org.recast4j.recast.geom.TriMesh;

/**
 * A bake by recast4j's own tile builder, used as well as it can be: the triangle index is built once, and each tile's
 * intermediate results are dropped, where {@code buildTiles} would keep them all.
 */
final class StockBake implements InputGeomProvider {
    private static final int DETAIL_SPACING_CELLS = 6;

    private final List<TriMesh> meshes;
    private final float[] min;
    private final float[] max;
    private final RecastConfig config;

    private StockBake(GameMap map, VoxelSettings settings) {
        List<TriangleMesh> parts = Stream.of(map.collision(), map.ground())
                .filter(mesh -> mesh.triangleCount() > 0)
                .toList();
        meshes = parts.stream()
                .map(mesh -> new TriMesh(mesh.coordinates(), mesh.indices()))
                .toList();
        float[] corners = Workshop.flatten(parts.stream()
                .flatMap(mesh -> Stream.of(mesh.bounds().min(), mesh.bounds().max()))
                .toList());
        min = Arrays.copyOf(corners, 3);
        max = min.clone();
        for (int i = 0; i < corners.length; i++) {
            min[i % 3] = Math.min(min[i % 3], corners[i]);
            max[i % 3] = Math.max(max[i % 3], corners[i]);
        }
        float cell = (float) settings.cellSize();
        float cellHeight = (float) settings.cellHeight();
        // recast4j rounds lengths to cells itself; half a cell's margin makes it arrive at our counts.
        config = new RecastConfig(
                true,
                settings.tileCells(),
                settings.tileCells(),
                settings.borderCells(),
                PartitionType.WATERSHED,
                cell,
                cellHeight,
                (float) settings.agent().slope(),
                true,
                true,
                true,
                (settings.heightCells() - 0.5f) * cellHeight,
                (settings.radiusCells() - 0.5f) * cell,
                (settings.climbCells() + 0.5f) * cellHeight,
                settings.minRegionCells() * cell * cell,
                settings.mergeRegionCells() * cell * cell,
                settings.maxEdgeCells() * cell,
                VoxelSettings.MAX_EDGE_ERROR,
                VoxelSettings.POLYGON_CORNERS,
                true,
                DETAIL_SPACING_CELLS,
                settings.heightCells() / 8f,
                new AreaModification(1));
    }

    /** Bakes on all cores, up to a navmesh that is ready for queries, and returns its tiles. */
    static List<MeshData> bake(GameMap map, VoxelSettings settings) {
        StockBake bake = new StockBake(map, settings);
        int[] counts =
                Recast.calcTileCount(bake.min, bake.max, bake.config.cs, settings.tileCells(), settings.tileCells());
        List<MeshData> tiles = IntStream.range(0, counts[0] * counts[1])
                .parallel()
                .mapToObj(tile -> bake.tile(tile % counts[0], tile / counts[0]))
                .filter(Objects::nonNull)
                .toList();
        NavMeshParams params = new NavMeshParams();
        System.arraycopy(bake.min, 0, params.orig, 0, 3);
        params.tileWidth = settings.tileCells() * bake.config.cs;
        params.tileHeight = params.tileWidth;
        params.maxTiles = tiles.size();
        params.maxPolys = 1 << 16;
        NavMesh mesh = new NavMesh(params, VoxelSettings.POLYGON_CORNERS);
        tiles.forEach(tile -> mesh.addTile(tile, 0, 0));
        return tiles;
    }

    private @Nullable MeshData tile(int x, int z) {
        var result = new RecastBuilder().build(this, new RecastBuilderConfig(config, min, max, x, z));
        PolyMesh polygons = result.getMesh();
        PolyMeshDetail detail = result.getMeshDetail();
        if (polygons.npolys == 0) {
            return null;
        }
        Arrays.fill(polygons.flags, 1);
        NavMeshDataCreateParams input = new NavMeshDataCreateParams();
        input.verts = polygons.verts;
        input.vertCount = polygons.nverts;
        input.polys = polygons.polys;
        input.polyCount = polygons.npolys;
        input.polyAreas = polygons.areas;
        input.polyFlags = polygons.flags;
        input.nvp = polygons.nvp;
        input.bmin = polygons.bmin;
        input.bmax = polygons.bmax;
        input.cs = config.cs;
        input.ch = config.ch;
        input.tileX = x;
        input.tileZ = z;
        input.walkableClimb = config.walkableClimbWorld;
        input.buildBvTree = true;
        input.detailMeshes = detail.meshes;
        input.detailVerts = detail.verts;
        input.detailVertsCount = detail.nverts;
        input.detailTris = detail.tris;
        input.detailTriCount = detail.ntris;
        return NavMeshBuilder.createNavMeshData(input);
    }

    @Override
    public float[] getMeshBoundsMin() {
        return min;
    }

    @Override
    public float[] getMeshBoundsMax() {
        return max;
    }

    @Override
    public Iterable<TriMesh> meshes() {
        return meshes;
    }

    @Override
    public List<ConvexVolume> convexVolumes() {
        return List.of();
    }
}
