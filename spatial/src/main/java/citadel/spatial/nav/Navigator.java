package citadel.spatial.nav;

import citadel.map.Vec3;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Finds paths and walkable points for one agent on one map, in the map's own axes and units. A level's navigator is
 * thread-safe. An overlay's belongs to the room's thread.
 */
public interface Navigator {
    /**
     * Finds a route from the start to the goal. Each end is first snapped to the ground that it is on, above or just
     * beside.
     *
     * @param partial whether a goal that cannot be reached gives a route to the nearest place that can
     */
    PathResult findPath(Vec3 start, Vec3 goal, boolean partial, Costs costs);

    /** Finds a route at the map's own costs. */
    default PathResult findPath(Vec3 start, Vec3 goal, boolean partial) {
        return findPath(start, goal, partial, Costs.OF_THE_MAP);
    }

    /** Whether {@link #findPath} would give a complete route. */
    boolean isReachable(Vec3 start, Vec3 goal, Costs costs);

    /** Whether there is a complete route at the map's own costs. */
    default boolean isReachable(Vec3 start, Vec3 goal) {
        return isReachable(start, goal, Costs.OF_THE_MAP);
    }

    /** Returns the closest walkable point, however far away, or null if a room's obstacles cover all the ground. */
    @Nullable
    Vec3 nearestPoint(Vec3 point);

    /**
     * Draws a point uniformly from the islands that hold a spawn marker, or else from the largest. Returns null if a
     * room's obstacles cover all the ground.
     */
    @Nullable
    Vec3 randomPoint(RandomGenerator random);

    /**
     * Draws a point uniformly from the ground that can be reached without leaving the radius, which may be infinite.
     * Returns null if the centre is off the mesh.
     */
    @Nullable
    Vec3 randomPointNear(Vec3 centre, double radius, RandomGenerator random);
}
