package citadel.cluster.link;

import java.util.Collection;
import java.util.concurrent.CompletionStage;

/** Who belongs to the cluster. Called on any thread; neither method may block. */
public interface Peers {
    /** The nodes as they were last read. */
    Collection<Peer> known();

    /**
     * Reads the nodes again, to find one that has only just started. The stage completes, normally or not, once {@link
     * #known} is as fresh as it can be. The link calls this a few times a second at most.
     */
    CompletionStage<?> refresh();
}
