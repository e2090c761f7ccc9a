package citadel.engine.room;

import citadel.api.Departure;
import citadel.engine.session.Session;
import citadel.engine.session.SessionOwner;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Owns a session from its login until it first needs the lobby's logic. No game code runs here, so a client that logs in
 * and joins a room does not wait for another client's hook.
 */
final class NewSessions extends SessionOwner {
    private final RoomManager manager;

    NewSessions(RoomManager manager) {
        super(manager.lanes().regular(), manager.errors());
        this.manager = manager;
    }

    @Override
    public void readFrames(Session session) {
        ByteBuffer matchJoin = session.frames.nextInjected();
        if (matchJoin != null) {
            if (!manager.lobby().logic().seesEveryPlayer()) {
                ControlFrames.run(session, matchJoin);
                return;
            }
            // A reload has added an interceptor, which must see that join.
            session.frames.putBack(List.of(matchJoin));
        }
        // Check this before the inbox. If the connection had already ended, an empty inbox will stay empty.
        boolean linkChanged = session.isDisconnected() || session.isSuspended();
        ByteBuffer frame = session.frames.peek();
        if (session.orders.hasWaitingTransfer() || (frame == null ? linkChanged : needsLobby(session, frame))) {
            session.setOwner(manager.lobby());
            session.returnToOwner();
            return;
        }
        if (frame == null) {
            session.release(false);
            return;
        }
        // Run the frame that was checked, even if the transport has discarded it since.
        session.frames.nextOfClient();
        if (session.handleResumeProtocol(frame) || Frames.kindOf(frame) == MessageKind.LOGIN) {
            postRead(session);
        } else {
            ControlFrames.run(session, frame);
        }
    }

    @Override
    public void leave(Session session, Departure departure, SessionOwner next, Runnable then) {
        next.postStep(session, then);
    }

    private boolean needsLobby(Session session, ByteBuffer frame) {
        int kind = Frames.kindOf(frame);
        if (kind == MessageKind.LOGIN || (kind == MessageKind.CONFIRM && session.isResumable())) {
            return false;
        }
        return !ControlFrames.isRunnable(frame, manager.nameBytes)
                || manager.lobby().logic().seesEveryPlayer();
    }
}
