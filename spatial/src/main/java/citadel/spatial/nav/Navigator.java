package citadel.spatial.nav;

import citadel.map.Vec3;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Where one agent can walk on one map, in the map's own axes and units. Thread-safe, unless it is a room's. */
public interface Navigator {
    /** With {@code partial}, a goal that cannot be reached gives the route to the nearest place that can. */
    PathResult findPath(Vec3 start, Vec3 goal, boolean partial, Costs costs);

    default PathResult findPath(Vec3 start, Vec3 goal, boolean partial) {
        return findPath(start, goal, partial, Costs.OF_THE_MAP);
    }

    /** Whether {@link #findPath} would give a complete route. */
    boolean isReachable(Vec3 start, Vec3 goal, Costs costs);

    default boolean isReachable(Vec3 start, Vec3 goal) {
        return isReachable(start, goal, Costs.OF_THE_MAP);
    }

    /** The closest walkable point, however far away. Null only if a room's obstacles cover all the ground. */
    @Nullable
    Vec3 nearestPoint(Vec3 point);

    /** Uniform by area, over the islands that hold a spawn marker, or else over the largest. Null as above. */
    @Nullable
    Vec3 randomPoint(RandomGenerator random);

    /**
     * Uniform over the ground within the radius, which may be infinite, that can be reached without leaving it. Null if the
     * centre is off the mesh.
     */
    @Nullable
    Vec3 randomPointNear(Vec3 centre, double radius, RandomGenerator random);
}
