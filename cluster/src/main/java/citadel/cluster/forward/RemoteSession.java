package citadel.cluster.forward;

import static java.util.Objects.requireNonNull;

import citadel.api.Departure;
import citadel.cluster.forward.NodeMessage.Opcode;
import citadel.engine.room.LocalRoom;
import citadel.engine.room.RoomManager;
import citadel.engine.session.ClientLink;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import citadel.engine.session.SessionHost;
import citadel.engine.session.SessionOwner;
import citadel.engine.session.Transfer;
import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The other end of a {@link RemoteRoomProxy}, on the room's node. It has a local {@link Session} with the same id and
 * user, which the room treats like any other. It is that session's link and host, and its owner while it is in no room.
 */
final class RemoteSession extends SessionOwner implements SessionHost, NodeChannel.Listener {
    final Session session;
    /** Completes on the strand, when the session has left the room for good. */
    final CompletableFuture<Void> ended = new CompletableFuture<>();

    private final boolean createsRoom;
    private final NodeChannel channel;
    private final SessionStateCodec codec;
    /** The call that waits for its answer. It changes only on the strand. */
    private volatile @Nullable Opcode call;

    private volatile boolean suspended;
    /** Takes the session to the seat that it has been granted. */
    private @Nullable Runnable entry;

    private @Nullable LocalRoom room;
    /** Whether this holds the session, which is still a member, while its own node handles a control frame. */
    private boolean handedBack;

    /** The join that was last handed back, in case it turns out to be for this room. */
    private @Nullable JoinRequest asked;

    /** The latest transfer that the room has ordered. The channel stays open for its result. */
    private volatile @Nullable Transfer transfer;

    /** Why the session leaves, which its own node says unless that node is lost. */
    private Departure departure = Departure.of(Departure.Cause.CONNECTION_ENDED);

    private boolean closingSent;
    /** Whether the channel has ended. */
    private boolean lost;

    RemoteSession(RoomManager manager, RemoteJoinRequest request, NodeChannel channel) {
        super(manager.lanes().regular(), manager.errors());
        this.channel = channel;
        createsRoom = request.spec() != null;
        session = new Session(
                request.participantId(), request.userId(), new ChannelLink(), this, this, manager.game().game);
        if (request.isTransfer()) {
            session.orders.markArriving();
        }
        codec = new SessionStateCodec(session);
        codec.unpack(new SessionState(request.data(), null, null));
    }

    /** Acts as if the channel had ended, because the other node has given up on it. May be called from any thread. */
    void abort() {
        channel.close();
        onEnd();
    }

    /** Takes the held session, from any thread, when the room that it asked for is not here. */
    void reportMissing() {
        postStep(session, () -> finish(NodeMessage.of(Opcode.MISSING, codec.packData())));
    }

    @Override
    public SessionOwner ownerOutsideRooms() {
        return this;
    }

    @Override
    public void join(Session same, JoinRequest request) {
        if (session.owner() == this) {
            reportMissing();
        } else {
            handBack(request);
        }
    }

    @Override
    public void reject(Session same, JoinRequest request, String reason) {
        postStep(session, () -> finish(NodeMessage.of(Opcode.REFUSED, codec.packData(), reason)));
    }

    @Override
    public void callBuiltIn(Session same, long requestId, String method, ByteBuffer payload) {
        handBack(null);
    }

    @Override
    public void transfer(Session same, Transfer order) {
        transfer = order;
        channel.send(NodeMessage.of(Opcode.TRANSFER, order.request.bytes()));
        strand.post(this::failTransferIfLost);
    }

    @Override
    public void disconnect(Session same, String reason) {
        channel.send(NodeMessage.of(Opcode.DISCONNECT, SessionState.NONE, reason));
    }

    private void failTransferIfLost() {
        Transfer order = transfer;
        if (lost && order != null) {
            order.fail("the player's node was lost");
        }
    }

    @Override
    public boolean awaitsEmptyInbox() {
        return call != null;
    }

    /** Answers the proxy's call, now that the room has read everything that came before it. */
    @Override
    public void onEmptyInbox(Session same) {
        if (call == Opcode.HAND_BACK) {
            room().saveData(session);
            handBack(asked);
            return;
        }
        postStep(session, () -> {
            Opcode answered = call;
            if (answered == Opcode.LEAVE) {
                leaveRoom();
                return;
            }
            call = null;
            // The proxy may report the next drop as soon as it has this answer.
            suspended &= answered != Opcode.RESUMED;
            channel.send(NodeMessage.of(Opcode.PROCEED));
            LocalRoom target = room();
            target.postStep(session, () -> {
                if (answered == Opcode.RESUMED) {
                    target.onResumed(session);
                }
                target.readFrames(session);
            });
        });
    }

    /**
     * Takes the held session from the room, and has its own node handle the frame that the room has just read.
     *
     * @param join what that frame asks for, unless it is an RPC
     */
    private void handBack(@Nullable JoinRequest join) {
        postStep(session, () -> {
            if (lost) {
                leaveRoom();
            } else {
                call = null;
                handedBack = true;
                asked = join;
                channel.send(NodeMessage.of(Opcode.HANDED, codec.packForMember()));
            }
        });
    }

    @Override
    protected boolean hasFinished(Session same) {
        return ended.isDone();
    }

    /** Called when the room has granted a seat. The proxy must now take the session from its old owner. */
    @Override
    public void leave(Session same, Departure unused, SessionOwner next, Runnable then) {
        room = (LocalRoom) next;
        if (lost) {
            freeSeat();
        } else {
            entry = () -> next.postStep(session, then);
            channel.send(NodeMessage.of(Opcode.GRANTED, codec.packData()));
        }
    }

    /** Called once the session is out of the room. The proxy is told so in answer to a call, after its last frame. */
    @Override
    public void readFrames(Session same) {
        boolean seenSuspended = suspended;
        for (ByteBuffer frame = session.frames.next(); frame != null; frame = session.frames.next()) {
            channel.send(NodeMessage.of(Opcode.UNREAD, Frames.read(frame, frame.remaining())));
        }
        if (call != null || lost) {
            finish(NodeMessage.of(Opcode.LEFT, codec.packAll()));
            return;
        }
        if (!closingSent) {
            closingSent = true;
            channel.send(NodeMessage.of(Opcode.CLOSING));
        }
        session.release(seenSuspended);
    }

    @Override
    public boolean onFrame(byte[] frame, boolean reliable) {
        session.receive(frame);
        return !session.isFull();
    }

    @Override
    public long unreadBytes() {
        return session.unreadBytes();
    }

    @Override
    public void discardUnread() {
        session.discardUnread();
    }

    @Override
    public void onMessage(NodeMessage message) {
        strand.post(() -> {
            if (!lost) {
                handle(message);
            }
        });
    }

    @Override
    public void onEnd() {
        strand.post(() -> {
            boolean hasSession = !lost && !ended.isDone();
            lost = true;
            failTransferIfLost();
            if (!hasSession) {
                return;
            }
            if (entry != null) {
                freeSeat();
            } else {
                callToLeave();
            }
        });
    }

    private void handle(NodeMessage message) {
        // A message has state only while this holds the session.
        codec.unpack(message.state());
        switch (message.opcode()) {
            case ENTER -> {
                call = Opcode.CHECK;
                requireNonNull(entry).run();
                entry = null;
            }
            case CONTROL_FRAME -> {
                session.receive(message.body().array());
                call(Opcode.CHECK);
            }
            case CHECK, RESUMED -> call(message.opcode());
            case HAND_BACK -> {
                asked = new JoinRequest.ByName(message.body().array(), true);
                call(Opcode.HAND_BACK);
            }
            case TRANSFER_RESULT -> {
                if (message.body().hasRemaining()) {
                    requireNonNull(transfer).fail(message.text());
                } else {
                    requireNonNull(transfer).result.complete(null);
                }
            }
            case LEAVE -> {
                departure = message.departure();
                callToLeave();
            }
            case RETURN -> {
                handedBack = false;
                room().postRead(session);
            }
            case REJOIN -> {
                handedBack = false;
                call = Opcode.CHECK;
                room().postJoin(session, requireNonNull(asked));
            }
            case SUSPENDED -> {
                suspended = true;
                session.wake();
            }
            default -> throw new IllegalStateException(message.opcode() + " is not a message for a room's node");
        }
    }

    private void call(Opcode opcode) {
        call = opcode;
        session.wake();
    }

    private void callToLeave() {
        call(Opcode.LEAVE);
        if (handedBack) {
            handedBack = false;
            leaveRoom();
        }
    }

    private void leaveRoom() {
        LocalRoom target = room();
        Departure why = departure;
        target.postStep(session, () -> target.leave(session, why, this, () -> readFrames(session)));
    }

    private void freeSeat() {
        entry = null;
        LocalRoom target = room();
        target.postStep(session, () -> {
            target.freeSeat(session);
            postRead(session);
        });
    }

    private void finish(NodeMessage last) {
        session.replaceData(null);
        ended.complete(null);
        LocalRoom created = createsRoom ? room : null;
        boolean countsAgainstQuota = created != null && !created.isClosed();
        if (!countsAgainstQuota) {
            // This goes first, so that a client at its quota can leave its room and create the next at once.
            channel.send(NodeMessage.of(Opcode.ROOM_ENDED));
        }
        channel.send(last);
        Runnable close = countsAgainstQuota ? () -> requireNonNull(created).whenClosed(channel::close) : channel::close;
        Transfer order = transfer;
        if (order == null) {
            close.run();
        } else {
            var unused = order.answered.thenRun(() -> {
                channel.send(NodeMessage.of(Opcode.REPLIES_SENT));
                close.run();
            });
        }
    }

    private LocalRoom room() {
        return requireNonNull(room);
    }

    private final class ChannelLink implements ClientLink {
        @Override
        public void send(byte[] frame, boolean reliable) {
            channel.send(frame, reliable);
        }

        @Override
        public boolean isSuspended() {
            return suspended;
        }

        @Override
        public void resumeReading() {
            channel.consumed();
        }

        @Override
        public void close(String reason) {
            channel.send(NodeMessage.of(Opcode.HANG_UP, SessionState.NONE, reason));
            abort();
        }
    }
}
