package citadel.spatial.collision;

import citadel.map.Agent;
import citadel.map.Frame;
import citadel.map.Vec3;
import org.jspecify.annotations.Nullable;

/**
 * Rays, overlaps and sweeps against the solids of one map, in the map's own axes and units. Triangles are two-sided.
 *
 * <p>A level's collision is thread-safe. An overlay's also has the room's obstacles, and belongs to the room's thread.
 */
public interface Collision {
    /** The map's up axis and scale. */
    Frame frame();

    /** The map's default agent. */
    Agent agent();

    /** Whether the map is 2D. */
    boolean isFlat();

    /** A count that goes up whenever an obstacle is added or removed. */
    long changes();

    /**
     * Returns the first solid surface on a segment, ends included, or null. In a tie the lower triangle index wins, and
     * the map wins over an obstacle. A ray that starts inside an obstacle hits it on the way out.
     */
    @Nullable
    Hit raycast(Vec3 origin, Vec3 displacement);

    /** Whether nothing solid lies between two points. A surface that either point lies on does not count. */
    boolean lineOfSight(Vec3 from, Vec3 to);

    /** Returns the first surface at or straight below a point, or null. Ground that is not solid counts too. */
    @Nullable
    Hit groundBelow(Vec3 origin, double maxDistance);

    /** Whether a solid triangle or any part of an obstacle touches the sphere or lies inside it. */
    boolean sphereOverlap(Vec3 centre, double radius);

    /**
     * Returns the first solid that a moving sphere or upright capsule meets, or null. The hit's point is where they
     * touch, and its distance is how far the shape has moved. A shape that starts in a solid hits it at distance 0. One
     * that only touches a surface can move along it or away from it. The ground of a 2D map is not solid.
     *
     * @param origin the shape's centre
     * @param height from tip to tip, along the map's up axis; twice the radius or less, such as 0, gives a sphere
     */
    @Nullable
    Hit sweep(Vec3 origin, Vec3 displacement, double radius, double height);

    /** Whether any of the map's own solid triangles is straight above a point. */
    boolean isUnderMap(Vec3 point);

    /**
     * Whether a point seems to be inside a closed part of the map: along some axis, the nearest triangles on both sides
     * are within reach and face away from it.
     */
    boolean isBehindFaces(Vec3 point, double reach);

    /** A view in which the room's obstacles have the poses of some seconds ago. Use it before the room's time moves on. */
    Collision ago(double seconds);

    /** Where a point that was fixed to an obstacle at one time is at another. With no such obstacle, it stays. */
    Vec3 carry(long id, Vec3 point, double fromSecondsAgo, double toSecondsAgo);
}
