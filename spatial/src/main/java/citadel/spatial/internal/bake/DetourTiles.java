package citadel.spatial.internal.bake;

import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.internal.mesh.BakedMesh;
import citadel.spatial.internal.mesh.NavFrame;
import java.util.List;
import java.util.function.BiConsumer;
import org.recast4j.detour.MeshData;

/**
 * A baked level as Detour tiles, on a grid that starts at the frame's origin. Lengths are in navigation units.
 *
 * @param edgeMargin see {@link BakedMesh#edgeMargin()}
 * @param cutTolerance the one that the tiles' divisions were planned with
 */
public record DetourTiles(
        NavFrame frame,
        float tileWidth,
        List<BakedTile> tiles,
        double edgeMargin,
        List<String> surfaceNames,
        double cutTolerance) {
    /** The start of the message of a bake that finds no walkable ground. */
    public static final String NOTHING_WALKABLE = "nothing is walkable";

    /** Bakes for the map's agent, on all cores. Equal maps give equal tiles. */
    public static DetourTiles bake(GameMap map, BiConsumer<Integer, Integer> progress) throws MapException {
        return map.grid() != null
                ? PlanBaker.bake(map, progress)
                : VoxelBaker.bake(map, VoxelSettings.forMap(map), progress);
    }

    public List<MeshData> meshData() {
        return tiles.stream().map(BakedTile::data).toList();
    }

    /** Joins the tiles into one mesh, in which each polygon has one surface. */
    public BakedMesh stitch() throws MapException {
        if (tiles.isEmpty()) {
            throw new MapException(NOTHING_WALKABLE + ": no ground is level, wide and high enough for the agent;"
                    + " check up, units_per_meter and the agent's size under [agents] in the map's .toml file");
        }
        BakedMesh whole = new Stitcher(this).stitch();
        if (surfaceNames.isEmpty()) {
            return whole;
        }
        return MeshDivider.divide(
                whole,
                tiles.stream().flatMap(tile -> tile.heights().stream()).toList(),
                tiles.stream().flatMap(tile -> tile.divisions().stream()).toList(),
                cutTolerance);
    }
}
