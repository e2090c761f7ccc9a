package citadel.cluster.forward;

import citadel.api.PlainValue;
import citadel.api.RoomRef;
import citadel.cluster.registry.ClusterNode;
import citadel.cluster.registry.ClusterUnavailableException;
import citadel.cluster.registry.NameLookup;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.cluster.registry.NameLookup.RoomAddress;
import citadel.engine.room.JoinRefusal;
import citadel.engine.room.JoinRouter;
import citadel.engine.room.LocalRoom;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCall;
import citadel.engine.room.RoomManager;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes a session to the room that it asks for, on whichever node that is. It asks the registrar only when it must. */
final class ClusterJoinRouter implements JoinRouter {
    final RoomManager manager;
    final Registrar registrar;
    final ClusterRoomFactory factory;
    final RemoteSessions remoteSessions;
    final ClusterRoomCalls calls;

    private final Set<RemoteRoomProxy> proxies = ConcurrentHashMap.newKeySet();

    ClusterJoinRouter(RoomManager manager, Registrar registrar) {
        this.manager = manager;
        this.registrar = registrar;
        factory = new ClusterRoomFactory(this);
        remoteSessions = new RemoteSessions(manager, factory);
        calls = new ClusterRoomCalls(manager, registrar);
    }

    @Override
    public void route(Session session, JoinRequest request) {
        route(new JoinAttempt(session, request, manager.nanoTime()));
    }

    @Override
    public CompletableFuture<@Nullable String> locate(JoinRequest request) {
        String name = request.name();
        return registrar.find(request).<@Nullable String>handle((found, failure) -> {
            if (failure != null) {
                return null;
            }
            ClusterNode node =
                    found.map(RoomAddress::node).orElseGet(() -> name == null ? null : registrar.suggestNode(name));
            return node == null || registrar.isThisNode(node)
                    ? null
                    : node.identity().publicUrl();
        });
    }

    @Override
    public CompletableFuture<Long> create(NewRoom room) {
        return registrar.whenServing().thenCompose(none -> new CreateAttempt(calls, room).run());
    }

    @Override
    public CompletableFuture<PlainValue> ask(RoomRef to, RoomCall call) {
        return calls.ask(to, call);
    }

    @Override
    public String node() {
        return registrar.label();
    }

    @Override
    public int forwardedCount() {
        return proxies.size();
    }

    @Override
    public int remoteSessionCount() {
        return remoteSessions.size();
    }

    @Override
    public void stop() {
        proxies.forEach(RemoteRoomProxy::stop);
    }

    /** Tries a join again after a pause, or refuses it if it has waited long enough. May be called from any thread. */
    void retry(JoinAttempt attempt) {
        attempt.cancelReservation();
        var pause = registrar.backOff(attempt.retries++, manager.nanoTime() - attempt.startNanos);
        postAfter(pause, attempt, (again, failure) -> {
            if (failure == null && again) {
                route(attempt);
            } else {
                refuse(attempt, JoinRefusal.NODE_UNREACHABLE);
            }
        });
    }

    /** Looks the room up again, with no pause. May be called from any thread. */
    void routeAgain(JoinAttempt attempt) {
        manager.lobby().postStep(manager.routerStrand(), attempt.session, () -> route(attempt));
    }

    void refuse(JoinAttempt attempt, JoinRefusal refusal) {
        attempt.cancelReservation();
        manager.refuse(attempt.session, attempt.request, refusal);
    }

    RemoteRoomProxy addProxy(JoinAttempt attempt, long roomId) {
        RemoteRoomProxy proxy = new RemoteRoomProxy(this, attempt, roomId);
        proxies.add(proxy);
        if (manager.shutdown().isStopping()) {
            proxy.stop();
        }
        return proxy;
    }

    /** May be called from any thread. */
    void removeProxy(RemoteRoomProxy proxy) {
        manager.lobby().post(() -> {
            proxies.remove(proxy);
            manager.shutdown().update();
        });
    }

    private void route(JoinAttempt attempt) {
        String name = attempt.request.name();
        LocalRoom room = manager.registry().find(attempt.request);
        if (manager.shutdown().isStopping()) {
            refuse(attempt, JoinRefusal.STOPPING);
        } else if (room != null && (registrar.admits() || attempt.session.owner() == room)) {
            // Without the lease we ask the registrar even about our own room. It waits if the lease is about to return.
            room.postJoin(attempt.session, attempt.request);
        } else if (attempt.session.owner() instanceof RemoteRoomProxy proxy
                && attempt.request.equals(new JoinRequest.ById(proxy.roomId()))
                && proxy.mayBeRejoined()) {
            proxy.rejoin();
        } else {
            CompletableFuture<? extends @Nullable NameLookup> search = name != null && !attempt.request.isTransfer()
                    ? registrar.findOrReserve(name)
                    : registrar.find(attempt.request).thenApply(found -> found.orElse(null));
            postAfter(search, attempt, (lookup, failure) -> onLookup(attempt, lookup, failure));
        }
    }

    private void onLookup(JoinAttempt attempt, @Nullable NameLookup lookup, @Nullable Throwable failure) {
        if (lookup instanceof Reservation reserved) {
            attempt.reservation = reserved;
            manager.lobby().postCreation(attempt.session, () -> createUnlessOpen(attempt));
        } else if (lookup instanceof RoomAddress found) {
            goTo(found, attempt);
        } else if (failure != null) {
            manager.refuse(
                    attempt.session, attempt.request, JoinRefusal.CUT_OFF, ClusterUnavailableException.reason(failure));
        } else {
            refuse(attempt, JoinRefusal.NO_SUCH_ROOM);
        }
    }

    /** Runs on the lobby's strand. Another client may have created the room while this one waited. */
    private void createUnlessOpen(JoinAttempt attempt) {
        if (manager.registry().find(attempt.request) == null) {
            factory.create(attempt);
        } else {
            attempt.cancelReservation();
            routeAgain(attempt);
        }
    }

    private void goTo(RoomAddress found, JoinAttempt attempt) {
        LocalRoom room = manager.registry().find(found.roomId());
        if (manager.shutdown().isStopping()) {
            refuse(attempt, JoinRefusal.STOPPING);
        } else if (attempt.session.owner() instanceof RemoteRoomProxy proxy && proxy.roomId() == found.roomId()) {
            if (proxy.mayBeRejoined()) {
                proxy.rejoin();
            } else {
                retry(attempt);
            }
        } else if (!registrar.isThisNode(found.node())) {
            addProxy(attempt, found.roomId()).requestSeat(found.node(), null);
        } else if (room != null && (attempt.request.name() == null || !room.hasLostName())) {
            room.postJoin(attempt.session, attempt.request);
        } else {
            // The room is about to open, or the registrar has not yet heard that it has ended.
            retry(attempt);
        }
    }

    private <T> void postAfter(
            CompletableFuture<T> result, JoinAttempt attempt, BiConsumer<T, @Nullable Throwable> step) {
        manager.lobby().postStepAfter(result, manager.routerStrand(), attempt.session, step);
    }
}
