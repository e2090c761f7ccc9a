package citadel.cluster.forward;

import static java.util.Objects.requireNonNull;

import citadel.cluster.link.Delivery;
import citadel.cluster.link.LinkStream;
import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.link.StreamEnd;
import citadel.cluster.link.StreamHandler;
import citadel.engine.room.RoomManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A {@link NodeChannel} on its own stream of the link. Frames are sent unchanged, so a broadcast is never copied. */
public final class StreamChannel implements NodeChannel {
    private static final Logger LOG = LoggerFactory.getLogger(StreamChannel.class);
    private static final String SERVICE = "room";

    // The types of message.
    private static final int JOIN_REQUEST = 0;
    private static final int RELIABLE_FRAME = 1;
    private static final int UNRELIABLE_FRAME = 2;
    private static final int NODE_MESSAGE = 3;

    private final LinkStream stream;

    private StreamChannel(LinkStream stream) {
        this.stream = stream;
    }

    /** Opens a channel to a room's node. */
    public static NodeChannel open(Links links, Peer owner, RemoteJoinRequest request, Listener listener) {
        byte[] first = NodeMessageCodec.encode(request);
        LinkStream stream = links.open(owner, SERVICE, opened -> new Reader(opened, null, listener));
        stream.send(JOIN_REQUEST, first, Delivery.RELIABLE);
        return new StreamChannel(stream);
    }

    /** Lets other nodes' sessions into the rooms of a manager whose topology is a {@link Registrar}. */
    public static void serve(Links links, RoomManager rooms) {
        RemoteSessions acceptor = RemoteSessions.of(rooms);
        links.serve(SERVICE, stream -> new Reader(stream, acceptor, null));
    }

    @Override
    public void send(byte[] frame, boolean reliable) {
        stream.send(reliable ? RELIABLE_FRAME : UNRELIABLE_FRAME, frame, Delivery.of(frame, reliable));
    }

    @Override
    public void send(NodeMessage message) {
        stream.send(NODE_MESSAGE, NodeMessageCodec.encode(message), Delivery.RELIABLE);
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
        stream.close("the session has left the room");
    }

    /** At the session's end it starts with a listener. At the room's end, the acceptor makes one from the first message. */
    private static final class Reader implements StreamHandler {
        private final LinkStream stream;
        private final @Nullable RemoteSessions acceptor;
        private volatile @Nullable Listener listener;

        Reader(LinkStream stream, @Nullable RemoteSessions acceptor, @Nullable Listener listener) {
            this.stream = stream;
            this.acceptor = acceptor;
            this.listener = listener;
        }

        @Override
        public boolean onMessage(int type, byte[] body) {
            if (listener == null) {
                listener =
                        requireNonNull(acceptor).accept(NodeMessageCodec.decodeJoin(body), new StreamChannel(stream));
            } else if (type == NODE_MESSAGE) {
                listener.onMessage(NodeMessageCodec.decodeMessage(body));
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
                LOG.debug("a channel to {} has ended: {}", stream.peer().name(), end.reason());
            }
            if (listener != null) {
                listener.onEnd();
            }
        }
    }
}
