package citadel.spatial.internal.bake;

import java.util.Arrays;
import java.util.List;
import org.recast4j.detour.MeshData;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.Poly;

/**
 * One tile's polygons, as Detour holds them.
 *
 * @param heights a patch for each polygon, as {@link citadel.spatial.internal.mesh.Heights.Builder} takes it
 * @param divisions one for each polygon; none if the map has no surfaces
 */
public record BakedTile(MeshData data, List<float[]> heights, List<Division> divisions) {
    /** Returns a polygon's corners in plan as x, z pairs, reversed so that the inside is on the left. */
    static double[] outline(MeshData data, Poly polygon) {
        double[] outline = new double[2 * polygon.vertCount];
        for (int i = 0; i < polygon.vertCount; i++) {
            int at = 3 * polygon.verts[polygon.vertCount - 1 - i];
            outline[2 * i] = data.verts[at];
            outline[2 * i + 1] = data.verts[at + 2];
        }
        return outline;
    }

    /** The part of Detour's tile input that both bakers fill in alike. The arrays are laid out as in Recast's polygon mesh. */
    static NavMeshDataCreateParams detourInput(
            int[] vertices, int vertexCount, int[] polygons, int polygonCount, int maxCorners) {
        NavMeshDataCreateParams input = new NavMeshDataCreateParams();
        input.verts = vertices;
        input.vertCount = vertexCount;
        input.polys = polygons;
        input.polyCount = polygonCount;
        input.nvp = maxCorners;
        input.polyFlags = new int[polygonCount];
        // Detour ignores a polygon that has no flags.
        Arrays.fill(input.polyFlags, 1);
        input.polyAreas = input.polyFlags;
        return input;
    }
}
