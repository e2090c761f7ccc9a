package citadel.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.room.RoomManager;
import citadel.engine.session.ClientLink;
import citadel.engine.session.ResumeRequest;
import citadel.engine.session.Session;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The end of a tunnel on the session's node, where it acts as the client's connection. All but the {@link ClientLink}
 * methods run on the stream's thread.
 */
final class TunnelExit implements ClientLink, StreamHandler {
    private final LinkStream stream;
    private final RoomManager rooms;
    /** Null before the request arrives, and after the session is detached. */
    private @Nullable ResumeRequest request;

    /** The session that has been given frames from this stream. They can stay in its inbox after the stream ends. */
    private volatile @Nullable Session receiver;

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
        // Detach now, because the next connection must not wait for a node that may be dead.
        stream.onItsThread(this::detach);
    }

    @Override
    public boolean onMessage(int type, byte[] body) {
        if (type == ResumeTunnels.REQUEST) {
            request = rooms.resume(this, ByteBuffer.wrap(body));
            return true;
        }
        Session session = Objects.requireNonNull(session(), "frames came before the resume was granted");
        receiver = session;
        session.receive(body);
        return !session.isFull();
    }

    @Override
    public long unreadBytes() {
        Session session = receiver;
        return session == null ? 0 : session.unreadBytes();
    }

    @Override
    public void discardUnread() {
        Session session = receiver;
        if (session != null) {
            session.discardUnread();
        }
    }

    @Override
    public void onEnd(StreamEnd end) {
        if (end.reason().equals(ResumeTunnels.ENDS_SESSION)) {
            endsSession = true;
        }
        detach();
    }

    private @Nullable Session session() {
        return request == null ? null : request.session();
    }

    private void hangUp(int type, String reason) {
        stream.send(type, reason.getBytes(UTF_8), Delivery.RELIABLE);
        stream.close(reason);
    }

    private void detach() {
        if (request != null) {
            request.linkEnded(!endsSession);
            request = null;
        }
    }
}
