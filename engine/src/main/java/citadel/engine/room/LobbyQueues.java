package citadel.engine.room;

import citadel.engine.scheduler.Strand;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;

/**
 * Where the steps wait that run the lobby's hooks for a client, in a queue for each kind of step. The queues take turns
 * on the lobby's strand. So however many clients wait for a slow hook, a step of another kind waits for one call of it.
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

    /** For a frame from its kind on. A join waits in no queue, unless an interceptor is to see it. */
    Strand forFrame(ByteBuffer frame, boolean intercepted) {
        int kind = Frames.kindOf(frame);
        if (MessageKind.isWorldInput(kind)) {
            return worldFrames;
        }
        if (BuiltInRpcs.includes(frame)) {
            return intercepted ? joins : lobby;
        }
        return kind == MessageKind.LOGIN || kind == MessageKind.CONFIRM ? lobby : gameFrames;
    }
}
