package citadel.cluster.forward;

import static java.util.Objects.requireNonNull;

import citadel.cluster.link.Delivery;
import citadel.cluster.link.LinkStream;
import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.link.StreamEnd;
import citadel.cluster.link.StreamHandler;
import citadel.engine.room.Lobby;
import citadel.engine.room.NodeChannel;
import citadel.engine.room.NodeMessage;
import citadel.engine.room.RemoteJoinRequest;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A passage on a stream of its own. Frames go as they are, so one that a room broadcasts is never copied. */
public final class StreamChannel implements NodeChannel {
    private static final Logger LOG = LoggerFactory.getLogger(StreamChannel.class);
    private static final String SERVICE = "room";

    // The types of message.
    private static final int APPLICATION = 0;
    private static final int RELIABLE_FRAME = 1;
    private static final int UNRELIABLE_FRAME = 2;
    private static final int SIGNAL = 3;

    private final LinkStream stream;

    private StreamChannel(LinkStream stream) {
        this.stream = stream;
    }

    /** Opens a passage to a room's node. */
    public static NodeChannel open(Links links, Peer owner, RemoteJoinRequest application, Listener listener) {
        byte[] first = NodeMessageCodec.encode(application);
        LinkStream stream = links.open(owner, SERVICE, opened -> new Reader(opened, null, listener));
        stream.send(APPLICATION, first, Delivery.RELIABLE);
        return new StreamChannel(stream);
    }

    /** Lets the other nodes' sessions into the lobby's rooms. */
    public static void serve(Links links, Lobby lobby) {
        links.serve(SERVICE, stream -> new Reader(stream, lobby, null));
    }

    @Override
    public void send(byte[] frame, boolean reliable) {
        stream.send(reliable ? RELIABLE_FRAME : UNRELIABLE_FRAME, frame, Delivery.of(frame, reliable));
    }

    @Override
    public void send(NodeMessage signal) {
        stream.send(SIGNAL, NodeMessageCodec.encode(signal), Delivery.RELIABLE);
    }

    @Override
    public boolean isFull() {
        return stream.isFull();
    }

    @Override
    public void consumed() {
        stream.consumed();
    }

    @Override
    public void close() {
        stream.close("the visit is over");
    }

    /** Has a listener at the session's end. At the room's end it has the lobby, which makes one of the application. */
    private static final class Reader implements StreamHandler {
        private final LinkStream stream;
        private final @Nullable Lobby lobby;
        private volatile @Nullable Listener listener;

        Reader(LinkStream stream, @Nullable Lobby lobby, @Nullable Listener listener) {
            this.stream = stream;
            this.lobby = lobby;
            this.listener = listener;
        }

        @Override
        public boolean onMessage(int type, byte[] body) {
            if (listener == null) {
                listener = requireNonNull(lobby).visit(NodeMessageCodec.application(body), new StreamChannel(stream));
            } else if (type == SIGNAL) {
                listener.onSignal(NodeMessageCodec.signal(body));
            } else {
                return listener.onFrame(body, type == RELIABLE_FRAME);
            }
            return true;
        }

        @Override
        public void onSpace() {
            if (listener != null) {
                listener.onSpace();
            }
        }

        @Override
        public long unreadBytes() {
            return listener == null ? 0 : listener.unreadBytes();
        }

        @Override
        public void discardUnread() {
            if (listener != null) {
                listener.discardUnread();
            }
        }

        @Override
        public void onEnd(StreamEnd end) {
            if (end.cause() == StreamEnd.Cause.OVERFLOW) {
                discardUnread();
            }
            if (end.cause() != StreamEnd.Cause.CLOSED) {
                LOG.debug("a passage to {} has ended: {}", stream.peer().name(), end.reason());
            }
            if (listener != null) {
                listener.onEnd();
            }
        }
    }
}
