package citadel.spatial.nav;

import citadel.map.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A route, or the reason that there is none. */
public sealed interface PathResult {
    /**
     * A route that was found.
     *
     * @param points the corners after the start; a complete route ends at the goal as it was given
     * @param linkEnds the indices of the points that are reached by an off-mesh link
     * @param shortfall null for a complete route, else why this one stops as near as it can get
     */
    record Route(
            List<Vec3> points,
            List<Integer> linkEnds,
            @Nullable Failure shortfall) implements PathResult {}

    /** Why there is no route. */
    enum Failure implements PathResult {
        /** The start is not on or near walkable ground. */
        START_OFF_MESH,
        /** The goal is not on or near walkable ground. */
        GOAL_OFF_MESH,
        /** Both ends are on walkable ground, but nothing leads from one to the other. */
        UNREACHABLE,
        /** The agent has no navmesh, so there was no navigator to ask. */
        NO_NAVMESH
    }
}
