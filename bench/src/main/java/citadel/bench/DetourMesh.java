package citadel.bench;

import citadel.spatial.internal.bake.BakedTile;
import citadel.spatial.internal.bake.DetourTiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.NavMeshParams;
import org.recast4j.detour.NavMeshQuery;
import org.recast4j.detour.Poly;
import org.recast4j.detour.QueryFilter;
import org.recast4j.detour.StraightPathItem;
import org.recast4j.detour.io.MeshDataWriter;

/** Our tiles as Detour would have them, for recast4j's own query and for the C++ driver. */
final class DetourMesh {
    private static final int CORNERS = 6;
    private static final float TREE_CELL = 0.25f;
    /** As in the C++ driver. */
    private static final float[] SNAP_BOX = {0.25f, 1, 0.25f};

    private final DetourTiles baked;
    private final NavMeshQuery query;
    private final QueryFilter filter = new DefaultQueryFilter();

    DetourMesh(DetourTiles baked) {
        this.baked = baked;
        NavMeshParams params = new NavMeshParams();
        params.tileWidth = baked.tileWidth();
        params.tileHeight = baked.tileWidth();
        params.maxTiles = baked.tiles().size();
        params.maxPolys = 1 << 16;
        NavMesh mesh = new NavMesh(params, CORNERS);
        for (BakedTile tile : baked.tiles()) {
            addTree(tile.data(), tile.heights());
            mesh.addTile(tile.data(), 0, 0);
        }
        query = new NavMeshQuery(mesh);
    }

    /** Detour snaps faster with a box tree in each tile, which our baker has no use for. Its builder makes one here. */
    private static void addTree(MeshData tile, List<float[]> heights) {
        int count = tile.polys.length;
        NavMeshDataCreateParams boxes = new NavMeshDataCreateParams();
        boxes.verts = new int[3];
        boxes.vertCount = 1;
        boxes.nvp = 2;
        boxes.polys = new int[4 * count];
        boxes.polyCount = count;
        boxes.polyFlags = new int[count];
        boxes.polyAreas = new int[count];
        boxes.detailMeshes = new int[4 * count];
        boxes.detailVerts = new float[6 * count];
        boxes.detailTris = new int[0];
        boxes.bmin = tile.header.bmin;
        boxes.bmax = tile.header.bmax;
        boxes.cs = TREE_CELL;
        boxes.ch = TREE_CELL;
        boxes.buildBvTree = true;
        for (Poly polygon : tile.polys) {
            boxes.detailMeshes[4 * polygon.index] = 2 * polygon.index;
            boxes.detailMeshes[4 * polygon.index + 1] = 2;
            System.arraycopy(heights.get(polygon.index), 0, boxes.detailVerts, 6 * polygon.index, 6);
        }
        MeshData withTree = NavMeshBuilder.createNavMeshData(boxes);
        tile.bvTree = withTree.bvTree;
        tile.header.bvNodeCount = withTree.header.bvNodeCount;
        tile.header.bvQuantFactor = withTree.header.bvQuantFactor;
    }

    /** Writes each tile behind its size, in the C++ library's layout. */
    void write(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            for (MeshData tile : baked.meshData()) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                new MeshDataWriter().write(bytes, tile, ByteOrder.nativeOrder(), true);
                out.write(ByteBuffer.allocate(4)
                        .order(ByteOrder.nativeOrder())
                        .putInt(bytes.size())
                        .array());
                bytes.writeTo(out);
            }
        }
    }

    /** Snaps both ends, searches and straightens, with recast4j. Returns no corners if there is no route. */
    List<StraightPathItem> find(float[] ends, int pair) {
        var start = query.findNearestPoly(point(ends, 2 * pair), SNAP_BOX, filter).result;
        var goal = query.findNearestPoly(point(ends, 2 * pair + 1), SNAP_BOX, filter).result;
        List<Long> corridor = query.findPath(
                        start.getNearestRef(),
                        goal.getNearestRef(),
                        start.getNearestPos(),
                        goal.getNearestPos(),
                        filter)
                .result;
        if (corridor.get(corridor.size() - 1) != goal.getNearestRef()) {
            return List.of();
        }
        return query.findStraightPath(start.getNearestPos(), goal.getNearestPos(), corridor, 65_535, 0).result;
    }

    static double lengthInPlan(List<StraightPathItem> corners) {
        double length = corners.isEmpty() ? Pairs.NO_ROUTE : 0;
        for (int i = 1; i < corners.size(); i++) {
            float[] from = corners.get(i - 1).getPos();
            float[] to = corners.get(i).getPos();
            length += Math.hypot(to[0] - from[0], to[2] - from[2]);
        }
        return length;
    }

    private static float[] point(float[] points, int index) {
        return new float[] {points[3 * index], points[3 * index + 1], points[3 * index + 2]};
    }
}
