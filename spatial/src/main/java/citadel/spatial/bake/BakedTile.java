package citadel.spatial.bake;

import java.util.List;
import org.recast4j.detour.MeshData;

/**
 * One tile's polygons, as Detour holds them.
 *
 * @param heights a patch for each polygon, as {@link citadel.spatial.mesh.Heights.Builder} takes it
 */
public record BakedTile(MeshData data, List<float[]> heights) {}
