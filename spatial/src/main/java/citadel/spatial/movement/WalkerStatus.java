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
    public enum State {
        IDLE,
        /** It waits for its turn to search. */
        PLANNING,
        WALKING,
        ON_LINK,
        STUCK,
        UNREACHABLE,
        BURIED,
        /** It has an order but is not a walker, because it does not stand on the navmesh. */
        OFF_MESH
    }
}
