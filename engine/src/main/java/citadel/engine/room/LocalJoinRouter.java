package citadel.engine.room;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomException.Reason;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import java.util.concurrent.CompletableFuture;

/** Routes joins on a single node, where every room is in the {@link RoomRegistry}. */
final class LocalJoinRouter implements JoinRouter {
    private final RoomManager manager;
    /** Used only on the lobby's strand. */
    private long lastRoomId;

    LocalJoinRouter(RoomManager manager) {
        this.manager = manager;
    }

    @Override
    public void route(Session session, JoinRequest request) {
        LocalRoom room = manager.registry().find(request);
        if (manager.shutdown().isStopping()) {
            manager.refuse(session, request, JoinRefusal.STOPPING);
        } else if (room != null) {
            room.postJoin(session, request);
        } else if (request instanceof JoinRequest.ByName byName && !request.isTransfer()) {
            manager.lobby().postCreation(session, () -> create(session, byName));
        } else {
            manager.refuse(session, request, JoinRefusal.NO_SUCH_ROOM);
        }
    }

    @Override
    public CompletableFuture<PlainValue> ask(RoomRef to, RoomCall call) {
        return to.node() == null
                ? manager.calls().askHere(to, call)
                : CompletableFuture.failedFuture(
                        new RoomException(Reason.NO_SUCH_ROOM, "this server is not in a cluster"));
    }

    @Override
    public CompletableFuture<Long> create(NewRoom room) {
        return CompletableFuture.completedFuture(room).thenComposeAsync(this::openEmpty, manager.lobby()::post);
    }

    /** Runs on the lobby's strand. */
    private CompletableFuture<Long> openEmpty(NewRoom room) {
        LocalRoom other = manager.registry().find(room.name());
        if (other != null && !other.isClosed()) {
            throw new RoomException(Reason.NAME_TAKEN);
        }
        manager.factory().checkSpace(room);
        return manager.factory().openEmpty(++lastRoomId, room, CompletableFuture.completedFuture(RoomLease.PERMANENT));
    }

    /** Runs on the lobby's strand. */
    private void create(Session creator, JoinRequest.ByName request) {
        if (manager.registry().find(request) != null) {
            // Another client has created the room while this one waited.
            creator.host().join(creator, request);
            return;
        }
        manager.factory().approve(creator, request, false, () -> {}, spec -> open(creator, request, spec));
    }

    /** Checks again, because a drain may begin while the game's hook runs, and anything may happen while it waits. */
    private void open(Session creator, JoinRequest.ByName request, RoomSpec spec) {
        RoomFactory factory = manager.factory();
        if (manager.registry().find(request) != null) {
            creator.host().join(creator, request);
        } else if (factory.hasSpace()) {
            // The id is chosen this late so that a refused room leaves no gap.
            factory.open(++lastRoomId, spec, RoomLease.PERMANENT, creator, request);
        } else {
            manager.refuse(creator, request, factory.lackOfSpace());
        }
    }
}
