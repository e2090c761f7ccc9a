package citadel.engine.room;

import static java.util.Objects.requireNonNull;

import citadel.engine.room.NodeMessage.Cue;
import citadel.engine.wire.Frames;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The other end of a {@link RemoteRoomProxy}, on the room's node. It has a visitor: a session with the same id and user, which the
 * room treats as any other. To the visitor it is the link, and the home that the lobby is to other sessions.
 */
final class RemoteSession extends SessionOwner implements NodeChannel.Listener {
    final RemoteJoinRequest application;
    final Session visitor;
    final JoinRequest request;
    /** Completes on the strand, when the visitor is out of the room for good. */
    final CompletableFuture<Void> over = new CompletableFuture<>();

    private final NodeChannel passage;
    private final SessionStateCodec porter;
    /** The call that waits for its answer. Changed only on the strand. */
    private volatile @Nullable Cue call;

    private volatile boolean suspended;
    /** Takes the visitor to the seat that it has been granted. */
    private @Nullable Runnable entry;

    private @Nullable LocalRoom room;
    /** Whether the visitor is in hand here, and a member, while its own node runs an errand. */
    private boolean handedBack;

    private @Nullable JoinRequest asked;
    private boolean toldOfClosing;
    private boolean lost;

    RemoteSession(Lobby lobby, RemoteJoinRequest application, NodeChannel passage) {
        super(lobby.lanes().regular(), lobby.meters);
        this.application = application;
        this.passage = passage;
        String name = application.name();
        request = name == null ? new JoinRequest.ById(application.roomId()) : new JoinRequest.ByName(RoomName.of(name));
        visitor = new Session(application.participantId(), application.userId(), new WayHome(), this, lobby.game);
        porter = new SessionStateCodec(visitor);
        porter.unpack(new SessionState(application.data(), null, null));
    }

    /** From any thread. */
    boolean isCalled() {
        return call != null;
    }

    /** From any thread. */
    boolean isSuspended() {
        return suspended;
    }

    /** From any thread: the visitor's node has given this visit up, though the passage may not have ended yet. */
    void cutOff() {
        passage.close();
        onEnd();
    }

    /** From the room, which has the visitor in hand and has read all that came before the call. */
    void answer() {
        take(visitor, () -> {
            Cue answered = call;
            if (answered == Cue.LEAVE) {
                takeOut();
                return;
            }
            call = null;
            passage.send(NodeMessage.of(Cue.PROCEED));
            LocalRoom host = room();
            host.take(visitor, () -> {
                if (answered == Cue.RESUMED) {
                    suspended = false;
                    host.logic().roomWorld().resumed(visitor);
                }
                host.serve(visitor);
            });
        });
    }

    /**
     * From the room, which has the visitor in hand: its own node is to act on the frame that has just been read.
     *
     * @param join what that frame asks for, unless it is an RPC
     */
    void handBack(@Nullable JoinRequest join) {
        take(visitor, () -> {
            if (lost) {
                takeOut();
            } else {
                call = null;
                handedBack = true;
                asked = join;
                passage.send(NodeMessage.of(Cue.HANDED, porter.packLight()));
            }
        });
    }

    /** From any thread that has the visitor in hand, which has not found the room that it asked for. */
    void lookElsewhere(JoinRequest join) {
        if (visitor.home() == this) {
            take(visitor, () -> finish(NodeMessage.of(Cue.MISSING, porter.packData())));
        } else {
            handBack(join);
        }
    }

    /** From any thread that has the visitor in hand. */
    void refuse(String reason) {
        take(visitor, () -> finish(NodeMessage.of(Cue.REFUSED, porter.packData(), reason)));
    }

    @Override
    boolean isDoneWith(Session session) {
        return over.isDone();
    }

    /** The room has granted a seat. The visitor's old place is on its own node. */
    @Override
    void leave(Session session, SessionOwner next, Runnable then) {
        room = (LocalRoom) next;
        if (lost) {
            giveUpSeat();
        } else {
            entry = () -> next.take(visitor, then);
            passage.send(NodeMessage.of(Cue.GRANTED, porter.packData()));
        }
    }

    /** For a visitor that is out of the room. Its node learns of that in answer to a call, after its last frame. */
    @Override
    void serve(Session session) {
        for (ByteBuffer frame = visitor.nextFrame(); frame != null; frame = visitor.nextFrame()) {
            passage.send(NodeMessage.of(Cue.UNREAD, Frames.read(frame, frame.remaining())));
        }
        if (call != null || lost) {
            finish(NodeMessage.of(Cue.LEFT, porter.packAll()));
            return;
        }
        if (!toldOfClosing) {
            toldOfClosing = true;
            passage.send(NodeMessage.of(Cue.CLOSING));
        }
        visitor.rest();
    }

    @Override
    public boolean onFrame(byte[] frame, boolean reliable) {
        visitor.receive(frame);
        return !visitor.isFull();
    }

    @Override
    public long unreadBytes() {
        return visitor.unreadBytes();
    }

    @Override
    public void discardUnread() {
        visitor.discardUnread();
    }

    @Override
    public void onSignal(NodeMessage signal) {
        strand.post(() -> {
            if (!lost) {
                act(signal);
            }
        });
    }

    @Override
    public void onEnd() {
        strand.post(() -> {
            if (lost || over.isDone()) {
                return;
            }
            lost = true;
            if (entry != null) {
                giveUpSeat();
            } else {
                callToLeave();
            }
        });
    }

    private void act(NodeMessage signal) {
        // Luggage comes only while the visitor is in hand here.
        porter.unpack(signal.luggage());
        switch (signal.cue()) {
            case ENTER -> {
                call = Cue.CHECK;
                requireNonNull(entry).run();
                entry = null;
            }
            case ERRAND -> {
                visitor.receive(signal.body().array());
                call(Cue.CHECK);
            }
            case CHECK, RESUMED -> call(signal.cue());
            case LEAVE -> callToLeave();
            case RETURN -> {
                handedBack = false;
                room().resume(visitor);
            }
            case REJOIN -> {
                handedBack = false;
                call = Cue.CHECK;
                LocalRoom host = room();
                JoinRequest join = requireNonNull(asked);
                host.take(visitor, () -> host.apply(visitor, join));
            }
            case SUSPENDED -> suspended = true;
            default -> throw new IllegalStateException(signal.cue() + " is not for a visit");
        }
    }

    private void call(Cue cue) {
        call = cue;
        visitor.wake();
    }

    private void callToLeave() {
        call(Cue.LEAVE);
        if (handedBack) {
            handedBack = false;
            takeOut();
        }
    }

    private void takeOut() {
        LocalRoom host = room();
        host.take(visitor, () -> host.leave(visitor, this, () -> serve(visitor)));
    }

    private void giveUpSeat() {
        entry = null;
        LocalRoom host = room();
        host.take(visitor, () -> {
            host.freeSeat(visitor);
            resume(visitor);
        });
    }

    private void finish(NodeMessage last) {
        visitor.replaceData(null);
        over.complete(null);
        LocalRoom founded = application.spec() == null ? null : room;
        if (founded == null || founded.isClosed()) {
            // First, so that a client at its quota can leave its room and create the next at once.
            passage.send(NodeMessage.of(Cue.ROOM_ENDED));
            passage.send(last);
            passage.close();
        } else {
            passage.send(last);
            var unused = founded.closed.thenRun(passage::close);
        }
    }

    private LocalRoom room() {
        return requireNonNull(room);
    }

    private final class WayHome implements ClientLink {
        @Override
        public void send(byte[] frame, boolean reliable) {
            passage.send(frame, reliable);
        }

        @Override
        public void resumeReading() {
            passage.consumed();
        }

        @Override
        public void close(String reason) {
            passage.send(NodeMessage.of(Cue.HANG_UP, SessionState.NONE, reason));
            cutOff();
        }
    }
}
