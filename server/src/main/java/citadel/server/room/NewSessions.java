package citadel.server.room;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * The home of a session from its login until it first needs the lobby's logic. No game code runs here, so a client that
 * logs in and joins a room waits for no other client's hook.
 */
final class NewSessions extends Station {
    private final Lobby lobby;

    NewSessions(Lobby lobby) {
        super(lobby.lanes().regular(), lobby.meters);
        this.lobby = lobby;
    }

    @Override
    void serve(Session session) {
        // Read first: if the connection had ended by now, an empty inbox is empty for good.
        boolean linkChanged = session.isDisconnected() || session.isClaimed();
        ByteBuffer frame = session.nextFrame();
        if (frame == null && !linkChanged) {
            session.rest();
        } else if (frame == null) {
            moveToLobby(session);
        } else if (session.resumptionTakes(frame) || Frames.kindOf(frame) == Kind.LOGIN) {
            resume(session);
        } else if (Errands.canRun(frame, lobby.nameBytes()) && !lobby.logic().seesEverySession()) {
            Errands.run(lobby, session, frame);
        } else {
            session.putBack(List.of(frame));
            moveToLobby(session);
        }
    }

    @Override
    void leave(Session session, Station next, Runnable then) {
        next.take(session, then);
    }

    @Override
    boolean isDoneWith(Session session) {
        return false;
    }

    private void moveToLobby(Session session) {
        session.setHome(lobby);
        lobby.resume(session);
    }
}
