package citadel.spatial.internal.nav;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.MeshPoint;
import citadel.spatial.internal.mesh.NavFrame;
import citadel.spatial.internal.mesh.PolygonMesh;
import citadel.spatial.internal.path.Waypoints;
import citadel.spatial.nav.Costs;
import org.jspecify.annotations.Nullable;

/**
 * A navigator's mesh as those who walk on it need it: in the navigation frame, with the room's obstacles cut out. Each
 * agent size has its own, with its own frame.
 *
 * <p>When {@link #version} changes, a place that was kept must go through {@link #relocate} before any other use. A
 * polygon or half-edge number that was kept stays good only if {@link #isCurrent} says so, and {@code twin} may differ.
 */
public interface Terrain {
    NavFrame frame();

    /** Brings the mesh up to date with the room's obstacles and links. The result differs after each change. */
    int version();

    /** Ask again after a change of version. Its numbers can exceed its counts, so do not index arrays by them. */
    PolygonMesh mesh();

    /** Whether a polygon that was in the mesh at an earlier version still is, under the same number. */
    boolean isCurrent(int polygon, int sinceVersion);

    /** The mesh's rough height at a point of a polygon. */
    double height(int polygon, double x, double z);

    /** Finds the place that a point in map coordinates stands for, as a path's end would. False if it is off the mesh. */
    boolean snap(Vec3 point, MeshPoint result);

    /**
     * Puts a place of an earlier version on the mesh, moving it out by the nearest side if an obstacle now covers it.
     * Returns false, leaving it as it was, if walls and other obstacles leave no way out. It is cheap where nothing has changed.
     */
    boolean relocate(MeshPoint place);

    /** The map position of a place, on the real surface. It casts a ray. */
    Vec3 onRealGround(MeshPoint place);

    /** Both ends, the corners and the portals, valid until this thread's next query; or null if there is no route. */
    @Nullable
    Waypoints route(MeshPoint start, MeshPoint goal, Costs costs);

    /** The place closest to a point in map coordinates that can be reached from the start. It may flood the island. */
    MeshPoint nearestReachable(MeshPoint start, Vec3 goal, Costs costs);
}
