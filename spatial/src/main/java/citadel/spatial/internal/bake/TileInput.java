package citadel.spatial.internal.bake;

import java.util.Arrays;
import org.recast4j.detour.NavMeshDataCreateParams;

/** The part of Detour's tile input that both bakers fill in alike. */
final class TileInput {
    private static final int WALKABLE = 1;

    private TileInput() {}

    /** The arrays are laid out as in Recast's polygon mesh. */
    static NavMeshDataCreateParams of(
            int[] vertices, int vertexCount, int[] polygons, int polygonCount, int maxCorners) {
        NavMeshDataCreateParams input = new NavMeshDataCreateParams();
        input.verts = vertices;
        input.vertCount = vertexCount;
        input.polys = polygons;
        input.polyCount = polygonCount;
        input.nvp = maxCorners;
        input.polyFlags = new int[polygonCount];
        Arrays.fill(input.polyFlags, WALKABLE);
        input.polyAreas = input.polyFlags;
        return input;
    }
}
