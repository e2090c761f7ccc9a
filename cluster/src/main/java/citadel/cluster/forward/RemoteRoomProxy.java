package citadel.cluster.forward;

import static java.util.Objects.requireNonNull;

import citadel.api.Departure;
import citadel.api.Logic.HandledFrame;
import citadel.api.PlainValue;
import citadel.api.RoomSpec;
import citadel.cluster.forward.NodeMessage.Opcode;
import citadel.cluster.registry.ClusterNode;
import citadel.engine.room.ControlFrames;
import citadel.engine.room.LobbyRoom;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.session.SessionOwner;
import citadel.engine.session.Transfer;
import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a room on another node, for one session of this node. It asks that room for a seat, and then owns the
 * session and forwards its frames. The other end is a {@link RemoteSession}.
 */
final class RemoteRoomProxy extends SessionOwner implements NodeChannel.Listener {
    private static final String NODE_LOST = "the room's node was lost";

    private enum Phase {
        /** Holds the session, and waits for a seat. */
        REQUESTING,
        /** Has a seat, while the session leaves its old owner. */
        SEATED,
        /** Holds the session, and waits for the answer to {@link Opcode#ENTER}. */
        ENTERING,
        FORWARDING,
        /** Holds the session until the channel has space. */
        STALLED,
        /** Holds the session, and waits for the answer to a call. */
        CALLING,
        /** This node is handling a join or a built-in RPC of the session, which is still a member of the room. */
        HANDLING_CONTROL_FRAME,
        ENDED
    }

    private final ClusterJoinRouter router;
    private final LobbyRoom lobby;
    private final Session session;
    private final JoinAttempt attempt;
    private final long roomId;
    private final long requestedNanos;
    private final SessionStateCodec codec;
    private final ForwardedClient client;
    private final List<ByteBuffer> unread = new ArrayList<>();
    private @Nullable NodeChannel channel;
    private Phase phase = Phase.REQUESTING;
    /** Whether the room counts against the quota of this session, which created it. */
    private boolean charged;
    /** The control frame that the room has not answered yet, positioned at its kind. */
    private @Nullable ByteBuffer controlFrame;
    /** Passes the session on once it is out of the room. If this is null, the session goes to the lobby. */
    private @Nullable Runnable onLeft;

    private @Nullable HandledFrame joinFrame;
    private boolean roomIsClosing;
    private boolean rejoinTried;
    private boolean stopping;
    /** Whether the channel has ended. */
    private boolean lost;

    private boolean suspensionSent;

    /** Whether the room has ordered a transfer, and may still owe the client replies after it has left. */
    private boolean awaitsReplies;

    RemoteRoomProxy(ClusterJoinRouter router, JoinAttempt attempt, long roomId) {
        super(router.manager.lanes().regular(), router.manager.errors());
        this.router = router;
        this.lobby = router.manager.lobby();
        this.session = attempt.session;
        this.attempt = attempt;
        this.roomId = roomId;
        requestedNanos = router.manager.nanoTime();
        codec = new SessionStateCodec(session);
        client = new ForwardedClient(session, roomId);
    }

    /** Takes the held session, from any thread. With a spec the room is to be created, and the quota has been charged. */
    void requestSeat(ClusterNode node, @Nullable RoomSpec spec) {
        postStep(session, () -> {
            charged = spec != null;
            PlainValue data = codec.packData().data();
            channel = router.registrar.open(
                    node,
                    new RemoteJoinRequest(
                            session.id(),
                            session.userId(),
                            roomId,
                            attempt.request.name(),
                            attempt.request.isTransfer(),
                            spec,
                            data),
                    this);
        });
    }

    /** Takes the session out of the room, because this server stops. The client sees the room close. From any thread. */
    void stop() {
        strand.post(() -> {
            stopping = true;
            wake();
        });
    }

    /** Returns false if the room has said that it is not the one that the session asks for. The caller holds the session. */
    boolean mayBeRejoined() {
        return !rejoinTried;
    }

    /** Takes the held session, from any thread, when it has asked for the room that it is already in. */
    void rejoin() {
        postStep(session, () -> {
            rejoinTried = true;
            if (lost) {
                // The lobby reads the join again.
                phase = Phase.CALLING;
                readFrames(session);
            } else {
                call(NodeMessage.of(Opcode.REJOIN, codec.packForMember()));
            }
        });
    }

    @Override
    protected long roomId() {
        return roomId;
    }

    @Override
    public void readFrames(Session session) {
        assert strand.isOwner() && session.owner() == this;
        if (lost) {
            evict();
            passOn();
            return;
        }
        if (phase == Phase.HANDLING_CONTROL_FRAME) {
            controlFrame = null;
            channel().send(NodeMessage.of(Opcode.RETURN, codec.packForMember()));
        }
        phase = Phase.FORWARDING;
        if (stopping) {
            leave(session, Departure.of(Departure.Cause.CONNECTION_ENDED), lobby, () -> {
                client.sendRoomClosed();
                lobby.readFrames(session);
            });
        } else if (roomIsClosing) {
            call(NodeMessage.of(Opcode.CHECK));
        } else {
            forward();
        }
    }

    @Override
    public void leave(Session session, Departure departure, SessionOwner next, Runnable then) {
        onLeft = () -> next.postStep(session, then);
        controlFrame = null;
        if (lost) {
            evict();
            passOn();
        } else {
            call(NodeMessage.leave(codec.packData(), departure));
        }
    }

    @Override
    public boolean onFrame(byte[] frame, boolean reliable) {
        client.send(frame, reliable);
        return true;
    }

    @Override
    public void onMessage(NodeMessage message) {
        strand.post(() -> handle(message));
    }

    @Override
    public void onSpace() {
        strand.post(() -> {
            if (phase == Phase.STALLED) {
                readFrames(session);
            }
        });
    }

    @Override
    public void onEnd() {
        strand.post(() -> {
            lost = true;
            releaseQuota();
            switch (phase) {
                case REQUESTING -> retryJoin();
                case ENTERING -> abandonEntry();
                case STALLED, CALLING -> readFrames(session);
                case ENDED -> {
                    if (awaitsReplies) {
                        client.pendingRpcs.fail(session, NODE_LOST);
                    }
                }
                default -> wake();
            }
        });
    }

    private void forward() {
        do {
            if (channel().isFull()) {
                phase = Phase.STALLED;
                return;
            }
            JoinRequest transfer = session.orders.nextTransfer();
            if (transfer != null) {
                rejoinTried = false;
                call(NodeMessage.of(Opcode.HAND_BACK, SessionState.NONE, requireNonNull(transfer.name())));
                return;
            }
            // Check these before the inbox. If one was already true, an empty inbox will stay empty.
            boolean disconnected = session.isDisconnected();
            boolean resumePending = session.isResumePending();
            boolean suspended = session.isSuspended();
            ByteBuffer frame = session.frames.next();
            if (frame == null) {
                idle(disconnected, resumePending, suspended);
                return;
            }
            if (session.handleResumeProtocol(frame)) {
                continue;
            }
            if (ControlFrames.includes(frame)) {
                controlFrame = frame;
                rejoinTried = false;
                call(NodeMessage.of(Opcode.CONTROL_FRAME, Frames.whole(frame)));
                return;
            }
            client.pendingRpcs.sent(frame);
            channel().send(Frames.whole(frame), true);
        } while (!strand.turnIsOver());
        postRead(session);
    }

    private void idle(boolean disconnected, boolean resumePending, boolean suspended) {
        if (suspended && !suspensionSent) {
            suspensionSent = true;
            channel().send(NodeMessage.of(Opcode.SUSPENDED));
        }
        if (disconnected) {
            leave(session, session.orders.departure(Departure.Cause.CONNECTION_ENDED), lobby, this::logOut);
        } else if (resumePending && session.completeResume()) {
            suspensionSent = false;
            call(NodeMessage.of(Opcode.RESUMED));
        } else {
            session.release(suspended);
        }
    }

    /** Runs on the lobby's strand, for a session whose connection has ended. */
    private void logOut() {
        if (session.frames.hasPutBack()) {
            lobby.readFrames(session);
        } else {
            lobby.postLogout(session);
        }
    }

    private void call(NodeMessage message) {
        phase = Phase.CALLING;
        channel().send(message);
    }

    private void handle(NodeMessage message) {
        codec.unpack(message.state());
        switch (message.opcode()) {
            case GRANTED -> {
                phase = Phase.SEATED;
                confirmSeat(session, () -> session.owner().postMove(session, this, this::enter), this::giveSeatBack);
            }
            case REFUSED -> {
                undoEntry();
                end();
                session.host().reject(session, attempt.request, message.text());
            }
            case MISSING -> {
                // The room may have ended while its hook waited to decide.
                attempt.startNanos += router.manager.nanoTime() - requestedNanos;
                undoEntry();
                retryJoin();
            }
            case PROCEED -> {
                answered();
                readFrames(session);
            }
            case HANDED -> {
                phase = Phase.HANDLING_CONTROL_FRAME;
                if (controlFrame != null) {
                    ControlFrames.run(session, controlFrame.duplicate());
                } else {
                    session.host().join(session, session.orders.beginTransfer());
                }
            }
            case LEFT -> {
                answered();
                if (!client.knowsOfEnd()) {
                    session.orders.onLeftRoom();
                }
                session.frames.putBack(unread);
                session.setOwner(lobby);
                // Keep this order. Otherwise a stopping server could close the connection before room_closed is sent.
                passOn();
                end();
            }
            case CLOSING -> {
                roomIsClosing = true;
                wake();
            }
            case UNREAD -> {
                unread.add(message.body());
                client.pendingRpcs.returned(message.body());
            }
            case REPLIES_SENT -> awaitsReplies = false;
            case ROOM_ENDED -> releaseQuota();
            case TRANSFER -> transfer(message.body().array());
            case DISCONNECT -> session.end(message.text());
            case HANG_UP -> session.closeLink(message.text());
            default -> throw new IllegalStateException(message.opcode() + " is not a message for a proxy");
        }
    }

    private void transfer(byte[] roomName) {
        Transfer transfer = new Transfer(new JoinRequest.ByName(roomName, true), true);
        NodeChannel open = channel();
        awaitsReplies = true;
        var unused = transfer.result.whenComplete((none, failure) -> open.send(NodeMessage.of(
                Opcode.TRANSFER_RESULT,
                SessionState.NONE,
                failure == null ? "" : String.valueOf(failure.getMessage()))));
        session.host().transfer(session, transfer);
    }

    private void giveSeatBack() {
        channel().close();
        end();
        session.host().reject(session, attempt.request, "");
    }

    private void enter() {
        if (lost) {
            retryJoin();
            return;
        }
        phase = Phase.ENTERING;
        session.setOwner(this);
        client.trackWorld();
        SessionState state = codec.packAll();
        joinFrame = state.unreported();
        channel().send(NodeMessage.of(Opcode.ENTER, state));
    }

    private void answered() {
        controlFrame = null;
        if (phase == Phase.ENTERING) {
            joinFrame = null;
            session.swapLeftRoomId(0);
        }
    }

    /** Restores a session that did not get in, whether or not it had been sent to take its seat. */
    private void undoEntry() {
        if (phase == Phase.ENTERING) {
            session.setOwner(lobby);
            session.swapUnreported(joinFrame);
        }
    }

    private void abandonEntry() {
        if (client.knowsOfJoin()) {
            answered();
            readFrames(session);
        } else {
            client.clearWorld();
            undoEntry();
            retryJoin();
        }
    }

    private void retryJoin() {
        end();
        router.retry(attempt);
    }

    /** Does what the lost room would have done on closing. Only its hooks are missing. */
    private void evict() {
        session.orders.onLeftRoom();
        client.sendRoomClosed();
        client.clearWorld();
        client.pendingRpcs.fail(session, NODE_LOST);
        boolean awaitedAnswer = phase == Phase.CALLING && controlFrame != null;
        if (awaitedAnswer && (unread.isEmpty() || !unread.get(unread.size() - 1).equals(controlFrame))) {
            unread.add(requireNonNull(controlFrame));
        }
        session.frames.putBack(unread);
        session.setOwner(lobby);
        end();
    }

    private void passOn() {
        if (onLeft != null) {
            onLeft.run();
        } else {
            lobby.postRead(session);
        }
    }

    private void wake() {
        if (phase == Phase.FORWARDING) {
            session.wake();
        }
    }

    /** The other end closes the channel. It keeps a creator's channel open until the room has ended. */
    private void end() {
        phase = Phase.ENDED;
        router.removeProxy(this);
    }

    private void releaseQuota() {
        if (charged) {
            charged = false;
            lobby.post(() -> session.quota.openRooms--);
        }
    }

    private NodeChannel channel() {
        return requireNonNull(channel);
    }
}
