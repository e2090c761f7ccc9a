package citadel.spatial;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.spatial.internal.bake.DetourTiles;
import citadel.spatial.internal.bake.VoxelSettings;
import citadel.spatial.internal.mesh.Heights;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshParams;
import org.recast4j.detour.NavMeshQuery;
import org.recast4j.detour.Poly;
import org.recast4j.detour.QueryFilter;

/** Detour's own linking and search, on the tiles that we bake. */
public final class DetourOracle {
    /** The middle of a polygon, in the navigation frame and in the map's. */
    public record Place(long polygon, Vec3 inNav, Vec3 point) {
        float[] position() {
            return new float[] {(float) inNav.x(), (float) inNav.y(), (float) inNav.z()};
        }
    }

    private final DetourTiles baked;
    private final Heights heights;
    private final NavMeshQuery query;
    private final QueryFilter filter = new DefaultQueryFilter();
    private final List<Long> polygons = new ArrayList<>();

    public DetourOracle(DetourTiles baked) throws MapException {
        this.heights = baked.stitch().heights();
        this.baked = baked;
        NavMeshParams params = new NavMeshParams();
        params.tileWidth = baked.tileWidth();
        params.tileHeight = baked.tileWidth();
        params.maxTiles = baked.tiles().size();
        params.maxPolys = 1 << 16;
        NavMesh mesh = new NavMesh(params, VoxelSettings.POLYGON_CORNERS);
        for (MeshData tile : baked.meshData()) {
            long base = mesh.getPolyRefBase(mesh.getTileByRef(mesh.addTile(tile, 0, 0)));
            for (Poly polygon : tile.polys) {
                polygons.add(base | polygon.index);
            }
        }
        query = new NavMeshQuery(mesh);
    }

    public Place randomPlace(Random random) {
        int index = random.nextInt(polygons.size());
        long reference = polygons.get(index);
        var found = query.getAttachedNavMesh().getTileAndPolyByRef(reference).result;
        float[] middle = new float[3];
        for (int i = 0; i < 3 * found.second.vertCount; i++) {
            middle[i % 3] += found.first.data.verts[3 * found.second.verts[i / 3] + i % 3] / found.second.vertCount;
        }
        middle[1] = (float) heights.at(index, middle[0], middle[2]);
        return query.getPolyHeight(reference, middle).succeeded() ? place(reference, middle) : randomPlace(random);
    }

    public Place placeAt(Vec3 point) {
        Vec3 at = baked.frame().toNav(point);
        var nearest = query.findNearestPoly(
                        new float[] {(float) at.x(), (float) at.y(), (float) at.z()}, new float[] {1, 1, 1}, filter)
                .result;
        return place(nearest.getNearestRef(), nearest.getNearestPos());
    }

    private Place place(long polygon, float[] position) {
        return new Place(
                polygon,
                new Vec3(position[0], position[1], position[2]),
                baked.frame().toMap(position[0], position[1], position[2]));
    }

    /** The polygons of Detour's route, or none if it does not arrive. */
    public List<Long> corridor(Place start, Place goal) {
        var found = query.findPath(start.polygon, goal.polygon, start.position(), goal.position(), filter);
        assertThat(found.failed()).isFalse();
        return found.result.get(found.result.size() - 1) == goal.polygon ? found.result : List.of();
    }

    public List<Vec3> straighten(Place start, Place goal, List<Long> corridor) {
        return query.findStraightPath(start.position(), goal.position(), corridor, 65_535, 0).result.stream()
                .map(corner -> place(0, corner.getPos()).point)
                .toList();
    }
}
