package citadel.spatial.internal.layered;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.collision.LevelCollision;
import citadel.spatial.internal.collision.MovingSolids;
import citadel.spatial.layered.GridPosition;
import citadel.spatial.layered.GridStep;
import citadel.spatial.layered.LayeredNavigator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A moving obstacle that closes a cell pushes whatever is on it to an open cell beside it, by a step that a walker could take. */
final class GridPush {
    /** It reaches every obstacle that can close a cell, at any height. */
    private static final double REACH = Layers.CELL + Layers.BRIDGE;

    private GridPush() {}

    /**
     * Returns the middle of the cell that the obstacles' last advance pushes the feet to, or null if they stay.
     *
     * @param onlyInside whether the obstacle must also cover the feet themselves
     */
    static @Nullable Vec3 from(LevelCollision collision, LayeredNavigator navigator, Vec3 feet, boolean onlyInside) {
        List<Long> near = MovingSolids.near(collision, feet, REACH);
        GridPosition at = near.isEmpty() ? null : navigator.positionAt(feet);
        if (at == null) {
            return null;
        }
        for (long id : near) {
            Obstacle was = MovingSolids.before(collision).obstacle(id);
            Obstacle is = collision.obstacle(id);
            if (was != null
                    && is != null
                    && closes(navigator, is, at)
                    && (!onlyInside || new GridObstacle(is).contains(feet))) {
                return stepAway(navigator, is, at, was.carry(feet, is, UpAxis.Y).minus(feet));
            }
        }
        return null;
    }

    /** Takes the step that is nearest to the way that the obstacle goes. */
    private static @Nullable Vec3 stepAway(LayeredNavigator navigator, Obstacle obstacle, GridPosition at, Vec3 way) {
        Vec3 best = null;
        double mostAlong = Double.NEGATIVE_INFINITY;
        for (Heading heading : Heading.ALL) {
            double along = heading.dx() * way.x() + heading.dy() * way.z();
            if (along > mostAlong
                    && navigator.step(at, heading) instanceof GridStep.Taken taken
                    && !closes(navigator, obstacle, taken.to())) {
                best = taken.to().point();
                mostAlong = along;
            }
        }
        return best;
    }

    private static boolean closes(LayeredNavigator navigator, Obstacle obstacle, GridPosition at) {
        Layers layers = navigator.layers();
        GridObstacle outline = new GridObstacle(obstacle);
        boolean onBridge = layers.height(layers.cell(at.x(), at.y())) == Layers.BRIDGE;
        return outline.covers(at.x(), at.y()) && (outline.closedHeights(onBridge) >> at.height() & 1) != 0;
    }
}
