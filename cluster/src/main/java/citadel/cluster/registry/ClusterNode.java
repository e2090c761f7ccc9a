package citadel.cluster.registry;

import citadel.cluster.link.Peer;
import java.net.InetSocketAddress;
import java.util.Map;

/**
 * A node whose lease had not ended when the table was last read.
 *
 * @param id unique to its process
 * @param maps the hash of each map, by name
 */
public record ClusterNode(String id, NodeIdentity identity, State state, NodeLoad load, Map<String, String> maps) {
    public enum State {
        READY,
        /** It takes no new rooms, but admits players to those it has. */
        DRAINING,
        /** It admits nobody until it has claimed its names again, or the quiet period is over. */
        CLAIMING,
        /** It has not renewed for half a lease. */
        SILENT
    }

    /** Its name and the start of its id, which tells nodes of one name apart in logs and pages. */
    public String label() {
        return label(identity.name(), id);
    }

    public static String label(String name, String id) {
        return name + "#" + id.substring(0, 6);
    }

    /** How the link reaches this node. The address is unresolved. */
    public Peer peer() {
        return new Peer(
                label(), InetSocketAddress.createUnresolved(identity.host(), identity.port()), identity.fingerprint());
    }
}
