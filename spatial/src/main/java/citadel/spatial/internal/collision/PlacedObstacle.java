package citadel.spatial.internal.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import org.jspecify.annotations.Nullable;

/**
 * An obstacle in a room's tree. Its box covers its recent poses and the rest of its move, so the tree does not change
 * at each step, and serves queries about the past too.
 */
final class PlacedObstacle extends PrismTree.Leaf {
    /** Null unless it has moved recently. */
    @Nullable
    PoseHistory history;

    /** Its pose after the last {@link Obstacles#advanceTo}. It may have jumped since. */
    Prism settled;

    /** Its pose before the last {@link Obstacles#advanceTo}, or null if it did not move then. */
    @Nullable
    Prism before;

    /** Whether it has jumped since the last {@link Obstacles#advanceTo}. */
    boolean jumping;

    /** Whether the way from {@link #before} had a jump in it. */
    boolean jumped;

    boolean hasMoved;

    /** Half the size of a box that holds it at any yaw in its history, in the upright frame. */
    Vec3 reach;

    PlacedObstacle(Prism prism) {
        super(prism);
        settled = prism;
        reach = prism.extent;
    }

    /** Its pose at a time that has passed. */
    Prism at(double time, UpAxis up) {
        return history == null || time >= history.end() ? prism : new Prism(prism.id, history.at(time), up);
    }

    /** Widens its reach for a turn. */
    void allowForTurns(UpAxis up) {
        if (prism.obstacle instanceof Obstacle.Box box) {
            double corner = Math.hypot(box.size().x(), up.depthOf(box.size())) / 2;
            reach = new Vec3(corner, prism.extent.y(), corner);
        }
    }

    /** Sets its box. It must be out of the tree. */
    void fit(UpAxis up) {
        setBox(prism.centre, reach);
        for (int key = 0; history != null && key < history.count(); key++) {
            include(up.upright(history.centre(key)), reach);
        }
    }
}
