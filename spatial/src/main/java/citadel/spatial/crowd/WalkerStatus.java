package citadel.spatial.crowd;

import citadel.map.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a walker is about, for showing to people. In map coordinates.
 *
 * @param leader the id of the one it follows, or 0
 * @param path the next corners of the route that it holds, at the mesh's rough height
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
        /** For one who could not be made a walker, since it stands on no navmesh. */
        OFF_MESH
    }
}
