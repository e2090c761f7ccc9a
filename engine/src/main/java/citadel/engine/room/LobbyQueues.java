package citadel.engine.room;

import citadel.engine.scheduler.Strand;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;

/**
 * One queue for each kind of step that runs a lobby hook. The queues take turns on the lobby's strand. However many
 * clients wait for a slow hook, a step of another kind waits for only one call of it.
 */
final class LobbyQueues {
    final Strand logins;
    final Strand logouts;
    final Strand creations;

    private final Strand lobby;
    private final Strand joins;
    private final Strand worldFrames;
    private final Strand gameFrames;

    LobbyQueues(Strand lobby) {
        this.lobby = lobby;
        logins = lobby.newQueue();
        logouts = lobby.newQueue();
        creations = lobby.newQueue();
        joins = lobby.newQueue();
        worldFrames = lobby.newQueue();
        gameFrames = lobby.newQueue();
    }

    /** Chooses the queue for a frame that is positioned at its kind. A join needs one only if an interceptor must see it. */
    Strand forFrame(ByteBuffer frame, boolean intercepted) {
        int kind = Frames.kindOf(frame);
        if (MessageKind.isWorldInput(kind)) {
            return worldFrames;
        }
        if (ControlFrames.includes(frame)) {
            return intercepted ? joins : lobby;
        }
        return kind == MessageKind.LOGIN || kind == MessageKind.CONFIRM ? lobby : gameFrames;
    }
}
