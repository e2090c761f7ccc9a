package citadel.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cluster.link.Delivery;
import citadel.cluster.link.LinkStream;
import citadel.cluster.link.Links;
import citadel.cluster.link.Peer;
import citadel.cluster.link.StreamEnd;
import citadel.cluster.link.StreamHandler;
import citadel.engine.room.MatchChannel;
import citadel.engine.room.Matcher;
import java.nio.ByteBuffer;

/** The matcher of another node. Each {@link MatchChannel} to it is a stream of the link. Thread-safe. */
@SuppressWarnings("EnumOrdinal") // Nodes link only if their protocols are the same.
record RemoteMatcher(Links links, Peer peer) implements MatchChannel.Opener {
    private static final String SERVICE = "match";

    /** Lets the tickets of other nodes use this node's matcher. */
    static void serve(Links links, Matcher matcher) {
        links.serve(SERVICE, stream -> new Receiver(matcher.open(new Sender(stream))));
    }

    @Override
    public MatchChannel open(MatchChannel toTicket) {
        return new Sender(links.open(peer, SERVICE, opened -> new Receiver(toTicket)));
    }

    private record Sender(LinkStream stream) implements MatchChannel {
        @Override
        public void send(Step step, long roomId, String text) {
            byte[] bytes = text.getBytes(UTF_8);
            byte[] body = new byte[Long.BYTES + bytes.length];
            ByteBuffer.wrap(body).putLong(roomId).put(bytes);
            stream.send(step.ordinal(), body, Delivery.RELIABLE);
        }

        @Override
        public void close() {
            stream.close("done");
        }
    }

    private record Receiver(MatchChannel target) implements StreamHandler {
        @Override
        public boolean onMessage(int type, byte[] body) {
            String text = new String(body, Long.BYTES, body.length - Long.BYTES, UTF_8);
            target.send(MatchChannel.Step.values()[type], ByteBuffer.wrap(body).getLong(), text);
            return true;
        }

        @Override
        public void onEnd(StreamEnd end) {
            target.close();
        }
    }
}
