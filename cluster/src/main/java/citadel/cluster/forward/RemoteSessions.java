package citadel.cluster.forward;

import citadel.api.RoomSpec;
import citadel.engine.room.LocalRoom;
import citadel.engine.room.RoomManager;
import citadel.engine.session.JoinRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Takes the sessions of other nodes to the rooms of this one. Thread-safe. */
final class RemoteSessions {
    private record Seat(long roomId, long participantId) {}

    private final RoomManager manager;
    private final ClusterRoomFactory factory;
    private final Map<Seat, RemoteSession> bySeat = new ConcurrentHashMap<>();

    RemoteSessions(RoomManager manager, ClusterRoomFactory factory) {
        this.manager = manager;
        this.factory = factory;
    }

    /** The manager's topology must be a {@link Registrar}. */
    static RemoteSessions of(RoomManager manager) {
        return ((ClusterJoinRouter) manager.router()).remoteSessions;
    }

    /** Takes a channel that another node has opened to this one. */
    NodeChannel.Listener accept(RemoteJoinRequest request, NodeChannel channel) {
        RemoteSession remote = new RemoteSession(manager, request, channel);
        manager.lobby().postStep(manager.routerStrand(), remote.session, () -> route(remote, request));
        return remote;
    }

    int size() {
        return bySeat.size();
    }

    private void route(RemoteSession remote, RemoteJoinRequest request) {
        Seat seat = new Seat(request.roomId(), request.participantId());
        RemoteSession earlier = bySeat.get(seat);
        if (earlier != null && !earlier.ended.isDone()) {
            // The other node saw the link break before we did. A room must never have the same participant twice.
            earlier.abort();
            remote.reportMissing();
            return;
        }
        bySeat.put(seat, remote);
        var unused = remote.ended.thenRunAsync(
                () -> {
                    bySeat.remove(seat, remote);
                    manager.shutdown().update();
                },
                manager.lobby()::post);
        RoomSpec spec = request.spec();
        LocalRoom room = manager.registry().find(request.roomId());
        if (spec != null) {
            // The creator's own node has reserved the name, and keeps the quota.
            JoinRequest.ByName byName = (JoinRequest.ByName) request.toJoinRequest();
            manager.lobby()
                    .postStep(
                            remote.session,
                            () -> factory.openHere(
                                    request.roomId(), spec, remote.session, byName, remote::reportMissing));
        } else if (room != null) {
            room.postJoin(remote.session, request.toJoinRequest());
        } else {
            remote.reportMissing();
        }
    }
}
