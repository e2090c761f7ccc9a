package citadel.spatial.internal.nav;

import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.Planar;

/** A point being snapped to the navmesh, and the best place found for it. Reused by one thread. */
final class Snap {
    /** A smaller move than this is only rounding. In navigation units. */
    private static final double NEGLIGIBLE = 1e-3;

    final MeshPoint place = new MeshPoint();
    final MeshPoint candidate = new MeshPoint();
    double x;
    double y;
    double z;
    /** The height of the real surface under the point, if there is one within reach. */
    double support;

    double cost;

    void begin(double x, double y, double z) {
        this.x = x;
        this.y = y;
        this.z = z;
        support = Double.NEGATIVE_INFINITY;
        cost = Double.POSITIVE_INFINITY;
    }

    /** Whether the point was directly on a floor, so that nothing around it had to be examined. */
    boolean isOnFloor() {
        return cost == Double.POSITIVE_INFINITY;
    }

    /** Whether the point lies beside the mesh, not over it. */
    boolean movedSideways() {
        return Planar.distanceSquared(x, z, place.x, place.z) > NEGLIGIBLE * NEGLIGIBLE;
    }
}
