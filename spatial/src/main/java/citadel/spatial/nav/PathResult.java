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

    enum Failure implements PathResult {
        START_OFF_MESH,
        GOAL_OFF_MESH,
        UNREACHABLE,
        /** The agent has no navmesh, so there was no navigator to ask. */
        NO_NAVMESH
    }
}
