package citadel.spatial.layered;

import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.nav.Navigator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps and routes on a layered grid, for a walker on foot unless it is {@link #surfing}. A route has one point for each
 * step, so it has none if it starts at its goal. Its link ends are the landings of jumps. A grid has no surfaces, so
 * costs change nothing.
 */
public interface LayeredNavigator extends Navigator {
    /** The same map and room, for a walker who can or cannot cross water. The call is cheap. */
    LayeredNavigator surfing(boolean surf);

    /** The grid's cells. */
    Layers layers();

    /** The entities on a cell, in the map's order. A height of 0 or 15, the entity's or this one, matches any level. */
    List<Marker> entitiesAt(int x, int y, int height);

    /**
     * Where a walker stands when it is put at a point. It takes the cell's height, or on a bridge keeps the point's.
     * Returns null off the grid and on a cell with collision. Water and obstacles do not count, because a walker may step
     * out of them.
     */
    @Nullable
    GridPosition positionAt(Vec3 point);

    /** Tries one step from a position, which must be on the grid. */
    GridStep step(GridPosition from, Heading heading);
}
