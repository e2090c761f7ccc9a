package citadel.server.extension;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a cluster, as one of them last saw them.
 *
 * @param name `cluster.name`, or null for a server that runs alone
 * @param node the id of the node that answers
 * @param leaseMs `cluster.lease_ms`
 * @param mapMismatches the maps of which the nodes have different versions
 */
public record ClusterJson(
        @Nullable String name,
        String node,
        @Nullable Long leaseMs,
        List<NodeJson> nodes,
        List<MapMismatchJson> mapMismatches) {
    public enum State {
        READY,
        DRAINING,
        CLAIMING,
        SILENT,
        CUT_OFF
    }

    /**
     * One node. It leaves the list when its lease ends.
     *
     * @param id `server.node_id`. In a cluster it has a suffix that is new at each start, as in `dev-1#3fa9c2`
     * @param state `draining` takes no new rooms, `claiming` is taking its rooms' names back, and `silent` has not been
     *     heard for half a lease. Only the node that answers can be `cut_off`, as its `/health` then says too
     * @param leaseHeld whether it may admit players. Null if it needs no lease, or if the node that answers has no lease
     *     and so cannot know
     * @param players the players in its rooms, wherever they are connected
     * @param connections its own clients, wherever they play
     * @param full whether it would refuse another room
     * @param publicUrl `cluster.public_url`
     */
    public record NodeJson(
            String id,
            State state,
            @Nullable Boolean leaseHeld,
            int rooms,
            int players,
            @Nullable Integer connections,
            @Nullable Boolean full,
            String version,
            @Nullable String publicUrl) {}

    public record MapMismatchJson(String map, List<MapVersionJson> versions) {}

    /** One version of a map, and the ids of the nodes that have it. */
    public record MapVersionJson(String hash, List<String> nodes) {}
}
