package citadel.spatial.explain;

import citadel.map.Vec3;
import java.util.List;

/** Why an agent has no path between two points, or that it has one. Islands are numbered as in reports. */
public sealed interface Explanation {
    /** There is a path. */
    record Reachable(int startIsland, int goalIsland) implements Explanation {}

    /** One end is off the navmesh. If both are, this is about the start. */
    record OffMesh(boolean isStart, Vec3 point, Vec3 nearest, Cause cause) implements Explanation {}

    /**
     * Both ends are on the navmesh, and nothing leads from one to the other.
     *
     * @param closest the shortest line from the start's island to the goal's
     * @param atClosest what is in the way there
     * @param barriers in order from the start, along the way that is nearest to being open
     * @param exhaustive false if the search for that way stopped at its limit
     */
    record Apart(
            int startIsland,
            int goalIsland,
            Segment closest,
            Cause atClosest,
            List<Barrier> barriers,
            boolean exhaustive)
            implements Explanation {}
}
