package citadel.engine.room;

import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;

/**
 * The home of a session from its login until it first needs the lobby's logic. No game code runs here, so a client that
 * logs in and joins a room waits for no other client's hook.
 */
final class NewSessions extends SessionOwner {
    private final Lobby lobby;

    NewSessions(Lobby lobby) {
        super(lobby.lanes().regular(), lobby.meters);
        this.lobby = lobby;
    }

    @Override
    void serve(Session session) {
        // Read first: if the connection had ended by now, an empty inbox is empty for good.
        boolean linkChanged = session.isDisconnected() || session.isClaimed();
        ByteBuffer frame = session.peekFrame();
        if (frame == null ? linkChanged : needsLobby(session, frame)) {
            session.setHome(lobby);
            lobby.resume(session);
            return;
        }
        if (frame == null) {
            session.rest();
            return;
        }
        // The frame that was checked is the one to run, even if the transport has discarded it since.
        session.nextFrame();
        if (session.resumptionTakes(frame) || Frames.kindOf(frame) == MessageKind.LOGIN) {
            resume(session);
        } else {
            BuiltInRpcs.run(lobby, session, frame);
        }
    }

    @Override
    void leave(Session session, SessionOwner next, Runnable then) {
        next.take(session, then);
    }

    @Override
    boolean isDoneWith(Session session) {
        return false;
    }

    private boolean needsLobby(Session session, ByteBuffer frame) {
        int kind = Frames.kindOf(frame);
        if (kind == MessageKind.LOGIN || (kind == MessageKind.CONFIRM && session.resumption() != null)) {
            return false;
        }
        return !BuiltInRpcs.canRun(frame, lobby.nameBytes()) || lobby.logic().seesEveryPlayer();
    }
}
