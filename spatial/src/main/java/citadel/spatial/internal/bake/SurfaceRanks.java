package citadel.spatial.internal.bake;

import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;

/**
 * Decides between surfaces that lie in one plane. One that is not walked on wins, and then the one that the level has
 * least of, since that is the patch and the other the floor under it.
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

    /** A surface that is not walked on has no walkable area, and so is the smallest. */
    boolean outranks(int surface, int other) {
        return areas[surface] < areas[other];
    }
}
