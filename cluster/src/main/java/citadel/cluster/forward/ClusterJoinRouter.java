package citadel.cluster.forward;

import citadel.engine.room.JoinRefusal;
import citadel.engine.room.JoinRouter;
import citadel.engine.room.LocalRoom;
import citadel.engine.room.RoomManager;
import citadel.engine.scheduler.Strand;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a session to the room that it asks for, on whichever node that is. It asks the registrar only when it must. */
final class ClusterJoinRouter implements JoinRouter {
    final RoomManager manager;
    final Registrar registrar;
    final ClusterRoomFactory factory;
    final RemoteSessions remoteSessions;

    private final Set<RemoteRoomProxy> proxies = ConcurrentHashMap.newKeySet();

    ClusterJoinRouter(RoomManager manager, Registrar registrar) {
        this.manager = manager;
        this.registrar = registrar;
        factory = new ClusterRoomFactory(this, manager, registrar);
        remoteSessions = new RemoteSessions(manager, factory);
    }

    @Override
    public void route(Session session, JoinRequest request) {
        route(new JoinAttempt(session, request, manager.nanoTime()));
    }

    @Override
    public CompletableFuture<@Nullable String> locate(JoinRequest request) {
        if (request instanceof JoinRequest.ById byId) {
            return registrar.find(byId.roomId()).<@Nullable String>thenApply(lookup -> urlOf(nodeOf(lookup)));
        }
        String name = ((JoinRequest.ByName) request).name();
        return registrar
                .find(name)
                .<@Nullable String>thenApply(lookup ->
                        urlOf(lookup instanceof Registrar.Absent ? registrar.suggestNode(name) : nodeOf(lookup)));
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
        var unused = registrar
                .backOff(attempt.retries++, manager.nanoTime() - attempt.startNanos)
                .thenAccept(again -> postToRouter(attempt, () -> {
                    if (again) {
                        route(attempt);
                    } else {
                        refuse(attempt, JoinRefusal.NODE_UNREACHABLE);
                    }
                }));
    }

    void refuse(JoinAttempt attempt, JoinRefusal refusal) {
        attempt.cancelReservation();
        manager.refuse(attempt.session, attempt.request, refusal);
    }

    /** Goes on with a held session on the worker's strand once there is a result, or at once if there is one already. */
    <T extends @Nullable Object> void await(
            Strand worker, Session session, CompletableFuture<T> result, Consumer<T> then) {
        if (result.isDone()) {
            then.accept(result.join());
        } else {
            var unused = result.whenComplete(
                    (value, failure) -> manager.lobby().postStep(worker, session, () -> then.accept(result.join())));
        }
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
        String name = attempt.name();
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
            await(
                    manager.routerStrand(),
                    attempt.session,
                    name != null
                            ? registrar.findOrReserve(name)
                            : registrar.find(((JoinRequest.ById) attempt.request).roomId()),
                    lookup -> onLookup(attempt, lookup));
        }
    }

    private void onLookup(JoinAttempt attempt, Registrar.Lookup lookup) {
        if (lookup instanceof Registrar.Reserved reserved) {
            attempt.reservation = reserved;
            manager.lobby().postCreation(attempt.session, () -> createUnlessOpen(attempt));
        } else if (lookup instanceof Registrar.Found found) {
            goTo(found, attempt);
        } else if (lookup instanceof Registrar.Unavailable unavailable) {
            manager.refuse(attempt.session, attempt.request, JoinRefusal.CUT_OFF, unavailable.reason());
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
            postToRouter(attempt, () -> route(attempt));
        }
    }

    private void goTo(Registrar.Found found, JoinAttempt attempt) {
        LocalRoom room = manager.registry().find(found.roomId());
        if (manager.shutdown().isStopping()) {
            refuse(attempt, JoinRefusal.STOPPING);
        } else if (attempt.session.owner() instanceof RemoteRoomProxy proxy && proxy.roomId() == found.roomId()) {
            if (proxy.mayBeRejoined()) {
                proxy.rejoin();
            } else {
                retry(attempt);
            }
        } else if (!found.node().isThisOne()) {
            addProxy(attempt, found.roomId()).requestSeat(found.node(), null);
        } else if (room != null && (attempt.name() == null || !room.hasLostName())) {
            room.postJoin(attempt.session, attempt.request);
        } else {
            // The room is about to open, or the registrar has not yet heard that it has ended.
            retry(attempt);
        }
    }

    private void postToRouter(JoinAttempt attempt, Runnable step) {
        manager.lobby().postStep(manager.routerStrand(), attempt.session, step);
    }

    private static Registrar.@Nullable Node nodeOf(Registrar.Lookup lookup) {
        return lookup instanceof Registrar.Found found ? found.node() : null;
    }

    private static @Nullable String urlOf(Registrar.@Nullable Node node) {
        return node == null || node.isThisOne() ? null : node.publicUrl();
    }
}
