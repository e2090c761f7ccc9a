package citadel.cluster.forward;

import citadel.engine.room.JoinRouter;
import citadel.engine.room.RoomManager;
import citadel.engine.room.SharedDirectory;
import citadel.engine.room.Topology;
import citadel.engine.session.ResumeForwarder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes an engine one node of a cluster.
 *
 * @param listen is given the acceptor for the channels that other nodes open to this one, while the engine is built
 */
public record ClusterTopology(
        Registrar registrar,
        @Nullable SharedDirectory directory,
        @Nullable ResumeForwarder resumeForwarder,
        Consumer<NodeChannel.Acceptor> listen)
        implements Topology {
    @Override
    public long nextParticipantId() {
        return registrar.nextParticipantId();
    }

    @Override
    public String loginRefusal() {
        return registrar.refusal();
    }

    @Override
    public JoinRouter newRouter(RoomManager manager) {
        ClusterJoinRouter router = new ClusterJoinRouter(manager, registrar);
        listen.accept(router.remoteSessions);
        return router;
    }
}
