package citadel.engine.room;

import static java.util.Objects.requireNonNull;

import citadel.api.Logic.HandledFrame;
import citadel.api.PlainValue;
import citadel.api.RoomSpec;
import citadel.engine.room.NodeMessage.Cue;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session's stay in a room on another node, as its own node sees it: it applies for a seat, and is then the session's
 * home and forwards its frames. The other end is a {@link RemoteSession}.
 */
final class RemoteRoomProxy extends SessionOwner implements NodeChannel.Listener {
    private static final String NODE_LOST = "the room's node was lost";

    private enum Phase {
        /** Has the session in hand, and waits to hear of a seat. */
        APPLYING,
        /** Has a seat, while the session leaves its old place. */
        SEATED,
        /** Has the session in hand, and waits for the answer to {@link Cue#ENTER}. */
        ENTERING,
        FORWARDING,
        /** Has the session in hand until the passage has space. */
        STALLED,
        /** Has the session in hand, and waits for the answer to a call. */
        CALLING,
        /** The session is on an errand, and still a member. */
        AWAY,
        OVER
    }

    private final Lobby lobby;
    private final Session session;
    private final JoinAttempt attempt;
    private final long roomId;
    private final SessionStateCodec porter;
    private final byte[] closedFrame;
    private final PendingRpcs openCalls = new PendingRpcs();
    private final List<ByteBuffer> unread = new ArrayList<>();
    private @Nullable NodeChannel passage;
    private Phase phase = Phase.APPLYING;
    /** Set while the session's own new room counts against it. */
    private @Nullable RoomQuota quota;
    /** The frame, from its kind on, whose answer is awaited. */
    private @Nullable ByteBuffer errand;
    /** Hands the session on once it is out of the room. Null sends it to the lobby. */
    private @Nullable Runnable onLeft;

    private @Nullable HandledFrame joinFrame;
    private boolean roomIsClosing;
    private boolean rejoinTried;
    private boolean stopping;
    private boolean lost;
    private boolean toldOfSuspension;

    // The passage's thread uses these too.
    private volatile @Nullable FrameTracker witness;
    private volatile boolean clientKnowsOfJoin;
    private volatile boolean clientKnowsOfEnd;

    RemoteRoomProxy(Lobby lobby, JoinAttempt attempt, long roomId) {
        super(lobby.lanes().regular(), lobby.meters);
        this.lobby = lobby;
        this.session = attempt.session;
        this.attempt = attempt;
        this.roomId = roomId;
        porter = new SessionStateCodec(session);
        closedFrame = Frames.roomClosed(roomId);
    }

    /** From any thread that has the session in hand. The spec and the quota are given if the room is to be created. */
    void apply(Registrar.Node node, @Nullable RoomSpec spec, @Nullable RoomQuota creatorsQuota) {
        take(session, () -> {
            quota = creatorsQuota;
            PlainValue data = porter.packData().data();
            passage = node.open(
                    new RemoteJoinRequest(session.id(), session.userId(), roomId, attempt.name(), spec, data), this);
        });
    }

    /** From any thread: the server stops, so the room ends as far as this client can tell. */
    void stop() {
        strand.post(() -> {
            stopping = true;
            wake();
        });
    }

    /** For whoever has the session in hand. False if the room has said that it is not the one that is asked for. */
    boolean mayBeRejoined() {
        return !rejoinTried;
    }

    /** From any thread that has the session in hand, which has asked for the room that it is in. */
    void rejoin() {
        take(session, () -> {
            rejoinTried = true;
            if (lost) {
                // The lobby reads the join again.
                phase = Phase.CALLING;
                serve(session);
            } else {
                call(NodeMessage.of(Cue.REJOIN, porter.packLight()));
            }
        });
    }

    @Override
    long roomId() {
        return roomId;
    }

    @Override
    boolean isDoneWith(Session session) {
        return false;
    }

    @Override
    void serve(Session session) {
        assert strand.isOwner() && session.home() == this;
        if (lost) {
            evict();
            goOn();
            return;
        }
        if (phase == Phase.AWAY) {
            errand = null;
            passage().send(NodeMessage.of(Cue.RETURN, porter.packLight()));
        }
        phase = Phase.FORWARDING;
        if (stopping) {
            leave(session, lobby, () -> {
                tellOfEnd();
                lobby.serve(session);
            });
        } else if (roomIsClosing) {
            call(NodeMessage.of(Cue.CHECK));
        } else {
            forward();
        }
    }

    @Override
    void leave(Session session, SessionOwner next, Runnable then) {
        onLeft = () -> next.take(session, then);
        errand = null;
        if (lost) {
            evict();
            goOn();
        } else {
            call(NodeMessage.of(Cue.LEAVE, porter.packData()));
        }
    }

    @Override
    public boolean onFrame(byte[] frame, boolean reliable) {
        FrameTracker watching = witness;
        if (watching != null) {
            watching.see(frame);
        }
        if (reliable) {
            openCalls.received(frame);
            int kind = Frames.kindOf(frame);
            if (kind == MessageKind.JOINED) {
                clientKnowsOfJoin = true;
            } else if (kind == MessageKind.ROOM_CLOSED && Arrays.equals(frame, closedFrame)) {
                clientKnowsOfEnd = true;
            }
        }
        session.send(frame, reliable);
        return true;
    }

    @Override
    public void onSignal(NodeMessage signal) {
        strand.post(() -> act(signal));
    }

    @Override
    public void onSpace() {
        strand.post(() -> {
            if (phase == Phase.STALLED) {
                serve(session);
            }
        });
    }

    @Override
    public void onEnd() {
        strand.post(() -> {
            lost = true;
            releaseQuota();
            switch (phase) {
                case APPLYING -> lookAgain();
                case ENTERING -> abandonEntry();
                case STALLED, CALLING -> serve(session);
                default -> wake();
            }
        });
    }

    private void forward() {
        do {
            if (passage().isFull()) {
                phase = Phase.STALLED;
                return;
            }
            // Read first: if the connection had ended by now, an empty inbox is empty for good.
            boolean disconnected = session.isDisconnected();
            boolean claimed = session.isClaimed();
            ByteBuffer frame = session.nextFrame();
            if (frame == null) {
                idle(disconnected, claimed);
                return;
            }
            if (session.resumptionTakes(frame)) {
                continue;
            }
            if (BuiltInRpcs.includes(frame)) {
                errand = frame;
                rejoinTried = false;
                call(NodeMessage.of(Cue.ERRAND, Frames.whole(frame)));
                return;
            }
            openCalls.sent(frame);
            passage().send(Frames.whole(frame), true);
        } while (!strand.turnIsOver());
        resume(session);
    }

    private void idle(boolean disconnected, boolean claimed) {
        if (disconnected) {
            leave(session, lobby, () -> lobby.finish(session));
        } else if (claimed && requireNonNull(session.resumption()).takeOver()) {
            toldOfSuspension = false;
            call(NodeMessage.of(Cue.RESUMED));
        } else {
            if (session.isSuspended() && !toldOfSuspension) {
                toldOfSuspension = true;
                passage().send(NodeMessage.of(Cue.SUSPENDED));
            }
            session.rest();
        }
    }

    private void call(NodeMessage signal) {
        phase = Phase.CALLING;
        passage().send(signal);
    }

    private void act(NodeMessage signal) {
        porter.unpack(signal.luggage());
        switch (signal.cue()) {
            case GRANTED -> {
                phase = Phase.SEATED;
                session.home().giveUp(session, this, this::enter);
            }
            case REFUSED -> {
                turnBack();
                end();
                lobby.tellOfRefusal(session, attempt.request, signal.text());
            }
            case MISSING -> {
                turnBack();
                lookAgain();
            }
            case PROCEED -> {
                answered();
                serve(session);
            }
            case HANDED -> {
                phase = Phase.AWAY;
                BuiltInRpcs.run(lobby, session, requireNonNull(errand).duplicate());
            }
            case LEFT -> {
                answered();
                session.putBack(unread);
                session.setHome(lobby);
                // In this order, or a lobby that stops could hang up before it has sent kind 32.
                goOn();
                end();
            }
            case CLOSING -> {
                roomIsClosing = true;
                wake();
            }
            case UNREAD -> unread.add(signal.body());
            case ROOM_ENDED -> releaseQuota();
            case HANG_UP -> session.link().close(signal.text());
            default -> throw new IllegalStateException(signal.cue() + " is not for a stay");
        }
    }

    private void enter() {
        if (lost) {
            lookAgain();
            return;
        }
        phase = Phase.ENTERING;
        session.setHome(this);
        witness = lobby.registrar.witness(session);
        SessionState luggage = porter.packAll();
        joinFrame = luggage.unreported();
        passage().send(NodeMessage.of(Cue.ENTER, luggage));
    }

    private void answered() {
        errand = null;
        if (phase == Phase.ENTERING) {
            joinFrame = null;
            session.displacedFrom(0);
        }
    }

    /** For a session that did not get in, whether or not it had been sent to take its seat. */
    private void turnBack() {
        if (phase == Phase.ENTERING) {
            session.setHome(lobby);
            session.swapUnreported(joinFrame);
        }
    }

    private void abandonEntry() {
        if (clientKnowsOfJoin) {
            answered();
            serve(session);
        } else {
            requireNonNull(witness).standIn(session);
            turnBack();
            lookAgain();
        }
    }

    private void lookAgain() {
        end();
        lobby.router.retry(attempt);
    }

    /** Does what the lost room would have done on closing. Only its hooks cannot run. */
    private void evict() {
        tellOfEnd();
        requireNonNull(witness).standIn(session);
        unread.forEach(openCalls::cameBack);
        openCalls.fail(session, NODE_LOST);
        boolean errandIsOpen = phase == Phase.CALLING && errand != null;
        if (errandIsOpen && (unread.isEmpty() || !unread.get(unread.size() - 1).equals(errand))) {
            unread.add(requireNonNull(errand));
        }
        session.putBack(unread);
        session.setHome(lobby);
        end();
    }

    private void tellOfEnd() {
        if (!clientKnowsOfEnd) {
            clientKnowsOfEnd = true;
            session.send(closedFrame, true);
        }
    }

    private void goOn() {
        if (onLeft != null) {
            onLeft.run();
        } else {
            lobby.resume(session);
        }
    }

    private void wake() {
        if (phase == Phase.FORWARDING) {
            session.wake();
        }
    }

    /** The visit closes the passage: that of a creator only when the room has ended. */
    private void end() {
        phase = Phase.OVER;
        lobby.strand.post(() -> lobby.ended(this));
    }

    private void releaseQuota() {
        RoomQuota held = quota;
        quota = null;
        if (held != null) {
            lobby.strand.post(() -> held.openRooms--);
        }
    }

    private NodeChannel passage() {
        return requireNonNull(passage);
    }
}
