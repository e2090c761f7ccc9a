package citadel.spatial;

import citadel.map.BakedNavigation;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.spatial.internal.bake.BakeFormat;
import citadel.spatial.internal.bake.DetourTiles;
import citadel.spatial.internal.bake.VoxelSettings;

/**
 * Bakes a map's navmesh and collision index into bytes that can be stored, and that {@link Level#of} opens. Use it to
 * cache bakes. {@link Level#bake} is shorter if you do not. Thread-safe.
 */
public final class Baker {
    /** The start of the message of a bake that finds no walkable ground. */
    public static final String NOTHING_WALKABLE = DetourTiles.NOTHING_WALKABLE;

    private Baker() {}

    /** Whether paths on the map need a bake. They do not on a layered grid. */
    public static boolean needsNavmesh(GameMap map) {
        return map.layers() == null;
    }

    /**
     * Bakes for the map's default agent, on all cores. For another agent, pass {@link GameMap#forAgent}. Equal maps give
     * equal bytes.
     *
     * @throws MapException if nothing is walkable, or the map is too large to bake
     */
    public static BakedNavigation bake(GameMap map, BakeProgress progress) throws MapException {
        return BakeFormat.write(map, () -> DetourTiles.bake(map, progress::report));
    }

    /** A SHA-256 of all that a bake depends on. A stored bake is good for any map that has its fingerprint. */
    public static String fingerprint(GameMap map) {
        return BakeFormat.fingerprint(map);
    }

    /** The width of a voxel in the bake of a 3D map, in map units. */
    public static double cellSize(GameMap map) {
        return VoxelSettings.forMap(map).cellSize();
    }
}
