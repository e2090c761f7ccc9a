package citadel.cluster.forward;

import static java.util.Objects.requireNonNull;

import citadel.engine.session.Session;
import citadel.engine.sync.SyncFrameTracker;
import citadel.engine.wire.Frames;
import citadel.engine.wire.MessageKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Passes the frames of a room on another node to a client. It notes what they have told the client, so that its {@link
 * RemoteRoomProxy} can say the rest if that node is lost. The proxy's strand and the channel's thread both use it.
 */
final class ForwardedClient {
    final PendingRpcs pendingRpcs = new PendingRpcs();

    private final Session session;
    private final byte[] closedFrame;
    private volatile @Nullable SyncFrameTracker tracker;
    private volatile boolean knowsOfJoin;
    private volatile boolean knowsOfEnd;

    ForwardedClient(Session session, long roomId) {
        this.session = session;
        closedFrame = Frames.roomClosed(roomId);
    }

    /** Call it when the session is between two worlds, before the room sends anything about its own. */
    void trackWorld() {
        tracker = new SyncFrameTracker(session);
    }

    void send(byte[] frame, boolean reliable) {
        SyncFrameTracker current = tracker;
        if (current != null) {
            current.onFrame(frame);
        }
        if (reliable) {
            pendingRpcs.received(frame);
            int kind = Frames.kindOf(frame);
            if (kind == MessageKind.JOINED) {
                knowsOfJoin = true;
                session.sendJoined(frame);
                return;
            } else if (kind == MessageKind.ROOM_CLOSED && Arrays.equals(frame, closedFrame)) {
                knowsOfEnd = true;
            }
        }
        session.send(frame, reliable);
    }

    boolean knowsOfJoin() {
        return knowsOfJoin;
    }

    boolean knowsOfEnd() {
        return knowsOfEnd;
    }

    /** Sends {@code room_closed}, unless the room has done so. */
    void sendRoomClosed() {
        if (!knowsOfEnd) {
            knowsOfEnd = true;
            session.send(closedFrame, true);
        }
    }

    /** Tells the client to forget the room's actors. */
    void clearWorld() {
        requireNonNull(tracker).clearWorld(session);
    }
}
