package citadel.api;

import citadel.map.Heading;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.collision.Hit;
import citadel.spatial.layered.GridStep;
import citadel.spatial.nav.PathResult;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Questions about a map: paths, rays, markers and cells. A {@link World} answers them with the room's obstacles and links,
 * and a {@link LevelMap} without. All positions and lengths are in the map's own axes and units.
 *
 * <p>A coordinate beyond {@link #MAX_MAGNITUDE}, a NaN, a negative length, or an agent or surface that the map lacks throws
 * {@link ArgumentException}.
 */
public interface MapQueries {
    /** The largest coordinate or length. It is far beyond any level, and no product of such numbers overflows. */
    double MAX_MAGNITUDE = 1e18;

    /**
     * A cell of a layered grid.
     *
     * @param block what is drawn there
     * @param height its level; 0 joins levels, and 15 keeps the walker's
     * @param collision anything but 0 blocks
     * @param behavior the game's own number for what the block does
     * @param walls the edges that are walled
     * @param water whether a surfer floats there
     * @param waterfall whether that water falls
     * @param ledge the direction in which it is jumped, or null
     * @param forced the direction in which a floor or a current pushes, or null
     * @param slide whether that push is a slide
     */
    record Cell(
            int block,
            int height,
            int collision,
            int behavior,
            List<Heading> walls,
            boolean water,
            boolean waterfall,
            @Nullable Heading ledge,
            @Nullable Heading forced,
            boolean slide) {}

    /** All the markers, in the map's order. A world with no map has none. */
    default List<Marker> markers() {
        return markers(null, null);
    }

    /** The markers of one type, which is their class in the level editor. */
    default List<Marker> markersOfType(String type) {
        return markers(null, type);
    }

    /** The markers with exactly that name and type, in the map's order. Null matches any. */
    List<Marker> markers(@Nullable String name, @Nullable String type);

    /** Whether the agent can walk here. False if the map has no such agent, or its bake failed. */
    boolean hasNavmesh(String agent);

    /** Finds a route for the default agent. */
    default PathResult findPath(Vec3 start, Vec3 goal) {
        return findPath(start, goal, PathOptions.DEFAULT);
    }

    /**
     * Finds the cheapest route. The result is a {@link PathResult.Route} with the corners after {@code start}, or a
     * {@link PathResult.Failure}. On a layered grid the route has a point for each step.
     */
    PathResult findPath(Vec3 start, Vec3 goal, PathOptions options);

    /** Whether the default agent has a route. */
    default boolean isReachable(Vec3 start, Vec3 goal) {
        return isReachable(start, goal, PathOptions.DEFAULT);
    }

    /** Whether {@link #findPath} would find a whole route. It is much cheaper, since it seldom has to search. */
    boolean isReachable(Vec3 start, Vec3 goal, PathOptions options);

    /** The closest point where the default agent can stand. */
    default @Nullable Vec3 nearestPoint(Vec3 point) {
        return nearestPoint(point, PathOptions.DEFAULT);
    }

    /** The closest walkable point, at any distance. Null if the agent can stand nowhere. */
    @Nullable
    Vec3 nearestPoint(Vec3 point, PathOptions options);

    /** A random point where the default agent can stand. */
    @Nullable
    Vec3 randomPoint();

    /**
     * A walkable point, uniform by area, on the islands that have a spawn marker or else on the largest. Null if the agent
     * can stand nowhere. Pass a seeded generator to get the same points again.
     */
    @Nullable
    Vec3 randomPoint(PathOptions options, RandomGenerator random);

    /** A random point that the default agent can walk to without leaving the radius. */
    @Nullable
    Vec3 randomPointNear(Vec3 center, double radius);

    /**
     * A random point that can be walked to from the centre without leaving the radius, which may be infinite. Null if the
     * centre is not on walkable ground.
     */
    @Nullable
    Vec3 randomPointNear(Vec3 center, double radius, PathOptions options, RandomGenerator random);

    /** The first solid between {@code origin} and {@code origin + displacement}, or null. Actors are not hit. */
    @Nullable
    Hit raycast(Vec3 origin, Vec3 displacement);

    /** The first ground at or straight below {@code origin}, or null. Unlike a ray, it finds the floor of a 2D map. */
    @Nullable
    Hit groundBelow(Vec3 origin, double maxDistance);

    /** Whether nothing solid lies between the points. A surface at either end does not count. */
    boolean lineOfSight(Vec3 start, Vec3 goal);

    /** Whether a surface lies within the radius. A sphere that is wholly inside a solid touches none. */
    boolean sphereOverlap(Vec3 center, double radius);

    /**
     * The first solid that a moving sphere or upright capsule touches, or null. The hit's distance is how far it moved.
     *
     * @param origin the centre of the shape
     * @param height the capsule's, from tip to tip; 0 for a sphere
     */
    @Nullable
    Hit sweep(Vec3 origin, Vec3 displacement, double radius, double height);

    /** Whether the map is a layered grid. If not, the three methods below throw {@link IllegalStateException}. */
    boolean isLayered();

    /** The cell in that column and row, counted from the north-west corner. Null if it is off the map. */
    @Nullable
    Cell cell(int x, int y);

    /**
     * Tries one step from a cell. The result says where it ends or why it is refused. Null if no walker can stand there.
     *
     * @param height the walker's level, from 0 to 15, which matters only on a bridge
     * @param surf whether the walker may enter water
     */
    @Nullable
    GridStep step(int x, int y, int height, Heading direction, boolean surf);

    /** The entities on a cell that a walker at that level meets. Level 0 meets all of them. */
    List<Marker> entitiesAt(int x, int y, int height);
}
