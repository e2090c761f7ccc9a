package citadel.engine.room;

import citadel.api.PlainValue;
import citadel.engine.metrics.Metrics;
import citadel.engine.session.ClientLink;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.MatchJoin;
import citadel.engine.session.Session;
import citadel.engine.session.SessionHost;
import citadel.engine.session.SessionOwner;
import citadel.engine.session.Transfer;
import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Logs in the clients that are connected to this node, and handles their joins and built-in RPCs. Thread-safe. */
final class LocalSessionHost implements SessionHost {
    final NewSessions newSessions;

    private final RoomManager manager;
    private final Topology topology;
    private final BuiltInRpcs builtIns;
    private final LoginGuard guard;

    LocalSessionHost(RoomManager manager, Topology topology, Metrics metrics) {
        this.manager = manager;
        this.topology = topology;
        builtIns = new BuiltInRpcs(manager, metrics);
        guard = new LoginGuard(manager, metrics);
        newSessions = new NewSessions(manager);
    }

    /** See {@link RoomManager#connect(ClientLink, String, Supplier, byte[])}. */
    Session logIn(ClientLink link, @Nullable String userId, Supplier<PlainValue> claims, byte @Nullable [] reply) {
        LobbyRoom lobby = manager.lobby();
        SessionOwner owner = lobby.logic().seesEveryPlayer() ? lobby : newSessions;
        Session session = new Session(topology.nextParticipantId(), userId, link, owner, this, manager.game().game);
        if (session.id() == 0) {
            manager.meters.count(JoinRefusal.CUT_OFF);
            link.close(topology.loginRefusal());
        } else if (!manager.sessions.admit(session)) {
            link.close("server is busy; try again later");
        } else if (owner == newSessions) {
            publish(session, reply);
            session.returnToOwner();
        } else {
            Runnable enter = () -> {
                publish(session, reply);
                lobby.onLogin(session);
            };
            session.setLoginUndecided(lobby.logic().guardsLogins());
            lobby.postStep(
                    lobby.logins,
                    session,
                    session.isLoginUndecided() ? () -> guard.check(session, link, claims, enter) : enter);
        }
        return session;
    }

    private void publish(Session session, byte @Nullable [] reply) {
        // The limits on an undecided login must be gone before the client can act on the reply.
        session.setLoginUndecided(false);
        if (reply != null) {
            session.send(reply, true);
        }
        manager.sessions.publish(session);
        if (manager.shutdown().isStopping()) {
            session.closeLink(JoinRefusal.STOPPING.text);
        }
    }

    @Override
    public SessionOwner ownerOutsideRooms() {
        return manager.lobby();
    }

    @Override
    public void join(Session session, JoinRequest request) {
        if (request.isTransfer()) {
            session.frames.endMatchJoin();
        }
        MatchJoin match = session.matchJoin();
        if (match == null) {
            manager.matchRequests.onOtherJoin(session);
        } else if (!match.begin()) {
            session.returnToOwner();
            return;
        }
        if (!request.isTransfer()) {
            session.limitBacklog(manager.nanoTime());
        }
        manager.lobby()
                .postStep(
                        manager.routerStrand(), session, () -> manager.router().route(session, request));
    }

    @Override
    public void reject(Session session, JoinRequest request, String reason) {
        long oldRoom = session.swapLeftRoomId(0);
        if (oldRoom != 0) {
            // The join failed at its last step. After a rejected alone, the client would think it is still in its room.
            session.send(Frames.left(oldRoom), true);
        }
        MatchJoin match = session.matchJoin();
        if (request.isTransfer()) {
            session.orders.failTransfer(reason);
        } else if (match != null) {
            match.onRefused(reason);
        } else {
            session.send(Frames.rejected(request.kind(), reason), true);
        }
        session.returnToOwner();
    }

    @Override
    public void transfer(Session session, Transfer transfer) {
        session.orders.add(transfer, manager.nanoTime(), manager.meters.refusedTransfers::increment);
        session.wake();
    }

    @Override
    public void disconnect(Session session, String reason) {
        session.hangUp(reason);
    }

    @Override
    public void callBuiltIn(Session session, long requestId, String method, ByteBuffer payload) {
        builtIns.answer(session, requestId, method, payload);
    }
}
