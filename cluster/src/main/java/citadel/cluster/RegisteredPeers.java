package citadel.cluster;

import citadel.cluster.link.Peer;
import citadel.cluster.link.Peers;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.Registry;
import java.util.Collection;
import java.util.concurrent.CompletionStage;

/** Tells the link whom to trust: the nodes that are in Redis. */
record RegisteredPeers(Registry registry) implements Peers {
    static Peer peerOf(ClusterNode node) {
        return new Peer(
                node.label(), node.contact().linkAddress(), node.contact().fingerprint());
    }

    @Override
    public Collection<Peer> known() {
        return registry.nodes().stream().map(RegisteredPeers::peerOf).toList();
    }

    @Override
    public CompletionStage<?> refresh() {
        return registry.refresh();
    }
}
