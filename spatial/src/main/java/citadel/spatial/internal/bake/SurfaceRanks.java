package citadel.spatial.internal.bake;

import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;

/**
 * Decides between surfaces that lie in one plane. An unwalkable surface wins. After that the surface with less area in
 * the level wins, because it is probably a patch on top of the other.
 */
final class SurfaceRanks {
    private final double[] areas;

    SurfaceRanks(GameMap map, VoxelTriangles level) {
        areas = new double[map.surfaces().names().size() + 1];
        TriangleMesh mesh = map.collision();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            if (level.isWalkable(triangle)) {
                Vec3 first = mesh.corner(triangle, 0);
                areas[level.surface(triangle)] += mesh.corner(triangle, 1)
                        .minus(first)
                        .cross(mesh.corner(triangle, 2).minus(first))
                        .length();
            }
        }
    }

    /** An unwalkable surface has no walkable area, so it is always the smaller. */
    boolean outranks(int surface, int other) {
        return areas[surface] < areas[other];
    }
}
