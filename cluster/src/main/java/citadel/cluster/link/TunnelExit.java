package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.room.RoomManager;
import citadel.engine.session.ClientLink;
import citadel.engine.session.ResumeRequest;
import citadel.engine.session.Session;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stands in for a connection on another node. All but the {@link ClientLink} methods run on the stream's thread. */
final class TunnelExit implements ClientLink, StreamHandler {
    private final LinkStream stream;
    private final RoomManager rooms;
    /** Null before the request, and once the session has been let go. */
    private @Nullable ResumeRequest claim;

    /** The session whose inbox has had frames from this stream. They can outlive the stream. */
    private volatile @Nullable Session fed;

    private volatile boolean endsSession;

    TunnelExit(LinkStream stream, RoomManager rooms) {
        this.stream = stream;
        this.rooms = rooms;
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
            claim = rooms.resume(this, ByteBuffer.wrap(body));
            return true;
        }
        Session session = Objects.requireNonNull(session(), "frames came before the resume was granted");
        fed = session;
        session.receive(body);
        return !session.isFull();
    }

    @Override
    public long unreadBytes() {
        Session session = fed;
        return session == null ? 0 : session.unreadBytes();
    }

    @Override
    public void discardUnread() {
        Session session = fed;
        if (session != null) {
            session.discardUnread();
        }
    }

    @Override
    public void onEnd(StreamEnd end) {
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
