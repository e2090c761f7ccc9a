package citadel.server.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.room.Claim;
import citadel.server.room.Link;
import citadel.server.room.Lobby;
import citadel.server.room.Session;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands in for a connection on another node. All but the {@link Link} methods run on the stream's thread. */
final class TunnelExit implements Link, StreamHandler {
    private final LinkStream stream;
    private final Lobby lobby;
    /** Null before the request, and once the session has been let go. */
    private @Nullable Claim claim;

    private volatile boolean endsSession;

    TunnelExit(LinkStream stream, Lobby lobby) {
        this.stream = stream;
        this.lobby = lobby;
    }

    @Override
    public void send(byte[] frame, boolean reliable) {
        stream.send(
                reliable ? ResumeTunnels.FRAMES : ResumeTunnels.UNRELIABLE_FRAME, frame, Delivery.of(frame, reliable));
    }

    @Override
    public void resumeReading() {
        stream.consumed();
    }

    @Override
    public void close(String reason) {
        endsSession = true;
        hangUp(ResumeTunnels.CLOSE, reason);
    }

    @Override
    public void dismiss(String reason) {
        hangUp(ResumeTunnels.DISMISS, reason);
        // The next connection must not wait for an entry that may be dead.
        stream.onItsThread(this::letGo);
    }

    @Override
    public boolean onMessage(int type, byte[] body) {
        if (type == ResumeTunnels.REQUEST) {
            claim = lobby.claim(this, ByteBuffer.wrap(body));
            return true;
        }
        Session session = Objects.requireNonNull(session(), "frames came before the resume was granted");
        session.receive(body);
        return !session.isFull();
    }

    @Override
    public void onEnd(StreamEnd end) {
        Session session = session();
        if (end.cause() == StreamEnd.Cause.OVERFLOW && session != null && session.isFull()) {
            // Its unread frames are what the node is short of memory for.
            session.discardUnread();
        }
        if (end.reason().equals(ResumeTunnels.ENDS_SESSION)) {
            endsSession = true;
        }
        letGo();
    }

    private @Nullable Session session() {
        return claim == null ? null : claim.session();
    }

    private void hangUp(int type, String reason) {
        stream.send(type, reason.getBytes(UTF_8), Delivery.RELIABLE);
        stream.close(reason);
    }

    private void letGo() {
        if (claim != null) {
            claim.linkEnded(!endsSession);
            claim = null;
        }
    }
}
