package citadel.spatial.nav;

import citadel.map.Vec3;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * The polygons of a navmesh, for reports and pictures, in the map's own axes and units. An island is a set of polygons
 * that are joined to one another. Islands are numbered from 1, the largest first, and polygons from 0. Thread-safe.
 */
public interface WalkableArea {
    /** The island of a point that is off the mesh. */
    int NO_ISLAND = 0;

    /** The number of islands. */
    int islandCount();

    /** An island's area in square map units, as seen from above. */
    double islandArea(int island);

    /** Whether the level is played on this island, so that {@link Navigator#randomPoint} draws from it. */
    boolean isHome(int island);

    /** The island that a path from this point would start on, or {@link #NO_ISLAND}. */
    int islandAt(Vec3 point);

    /** The number of polygons. */
    int polygonCount();

    /** A polygon's surface, numbered as by {@link citadel.map.Surfaces#idOf}. */
    int surfaceOf(int polygon);

    /** The island that a polygon belongs to. */
    int islandOf(int polygon);

    /** A polygon's area in square map units, as seen from above. */
    double polygonArea(int polygon);

    /** The corners of a polygon, in order, at the height of the ground. Every polygon is convex. */
    List<Vec3> corners(int polygon);

    /** The point of a polygon straight above or below another point. Its height is approximate, as the mesh's is. */
    Vec3 groundAt(int polygon, Vec3 point);

    /** The point of a polygon that is closest to another point, as seen from above. */
    Vec3 closestIn(int polygon, Vec3 point);

    /** Visits every polygon within a distance of a point, and possibly some that are further away. */
    void forEachNear(Vec3 point, double distance, IntConsumer visitor);

    /** Whether the side from one of a polygon's {@link #corners} to the next has no polygon beyond it. */
    boolean isOutline(int polygon, int corner);
}
