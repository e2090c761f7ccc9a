package citadel.spatial.movement;

import citadel.map.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a walker is doing, for display. Points are in map coordinates.
 *
 * @param goal null if it is idle
 * @param leader the id of the actor that it follows, or 0
 * @param path the next corners of its route, at the mesh's rough height
 */
public record WalkerStatus(State state, @Nullable Vec3 goal, long leader, List<Vec3> path) {
    /** What a walker can be doing. */
    public enum State {
        /** It has no order, or has carried it out. */
        IDLE,
        /** It waits for its turn to search. */
        PLANNING,
        /** It is following its route. */
        WALKING,
        /** It is crossing an off-mesh link, or jumping a ledge. */
        ON_LINK,
        /** It has a route, but has not advanced for a while. */
        STUCK,
        /** It has stopped, because there is no route. */
        UNREACHABLE,
        /** Obstacles cover it, and leave it no way out. */
        BURIED,
        /** It has an order but is not a walker, because it does not stand on the navmesh. */
        OFF_MESH
    }
}
