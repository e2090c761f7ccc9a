package citadel.cluster.forward;

import static java.util.Objects.requireNonNull;

import citadel.api.RoomSpec;
import citadel.cluster.registry.ClusterNode;
import citadel.engine.room.JoinRefusal;
import citadel.engine.room.LobbyRoom;
import citadel.engine.room.RoomFactory;
import citadel.engine.room.RoomManager;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;

/** Chooses the node for a new room, and claims the names of the rooms that open here. Runs on the lobby's strand. */
final class ClusterRoomFactory {
    private final ClusterJoinRouter router;
    private final RoomManager manager;
    private final Registrar registrar;

    ClusterRoomFactory(ClusterJoinRouter router) {
        this.router = router;
        manager = router.manager;
        registrar = router.registrar;
    }

    /** Creates a room for a client of this node, whose attempt has reserved the name. */
    void create(JoinAttempt attempt) {
        JoinRequest.ByName request = (JoinRequest.ByName) attempt.request;
        try {
            if (attempt.spec != null) {
                place(attempt, request, attempt.spec);
                return;
            }
            manager.factory()
                    .approve(attempt.session, request, registrar.hasOthers(), attempt::cancelReservation, spec -> {
                        attempt.spec = spec;
                        if (attempt.reservation != null) {
                            place(attempt, request, spec);
                        } else {
                            // The game made the creator wait, so the name was given up. That time is no node's fault.
                            attempt.startNanos = manager.nanoTime();
                            router.routeAgain(attempt);
                        }
                    });
        } catch (RuntimeException | VirtualMachineError | LinkageError e) {
            attempt.cancelReservation();
            throw e;
        }
    }

    /** Opens a room on this node under a reserved name. If this node cannot have the room, it runs {@code onFailure}. */
    void openHere(long id, RoomSpec spec, Session creator, JoinRequest.ByName request, Runnable onFailure) {
        RoomFactory factory = manager.factory();
        if (!factory.hasSpace()) {
            onFailure.run();
            return;
        }
        factory.reserveSlot();
        LobbyRoom lobby = manager.lobby();
        lobby.postStepAfter(registrar.claimName(request.name(), id), lobby.strand, creator, (lease, failure) -> {
            factory.releaseSlot();
            if (failure != null) {
                onFailure.run();
            } else if (manager.shutdown().isStopping()) {
                lease.release();
                onFailure.run();
            } else {
                factory.open(id, spec, lease, creator, request);
            }
            manager.shutdown().update();
        });
    }

    private void place(JoinAttempt attempt, JoinRequest.ByName request, RoomSpec spec) {
        long id = requireNonNull(attempt.reservation).roomId();
        // Ask this first, because a dead node can be forgotten between the two questions.
        boolean worthWaiting = registrar.anotherMayHost(spec.map());
        ClusterNode node = registrar.place(request.name(), spec.map(), attempt.excludedNodes);
        if (node == null && worthWaiting) {
            attempt.excludedNodes.clear();
            router.retry(attempt);
            return;
        }
        if (node == null || manager.shutdown().isStopping()) {
            router.refuse(attempt, manager.shutdown().refusesNewRooms() ? JoinRefusal.STOPPING : JoinRefusal.NO_NODE);
            return;
        }
        // This matters only if the node turns the room down, because otherwise there is no further try.
        attempt.excludedNodes.add(node.id());
        if (!registrar.isThisNode(node)) {
            attempt.session.quota.openRooms++;
            router.addProxy(attempt, id).requestSeat(node, spec);
        } else if (!manager.factory().hasSpace()) {
            place(attempt, request, spec);
        } else {
            openHere(id, spec, attempt.session, request, () -> {
                attempt.excludedNodes.remove(node.id());
                router.retry(attempt);
            });
        }
    }
}
