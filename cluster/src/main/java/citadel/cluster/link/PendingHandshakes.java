package citadel.cluster.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The callers that have not yet proved who they are. Thread-safe. When there are too many, the address that has the
 * most loses its oldest, so that idle connections cannot keep a node out.
 */
final class PendingHandshakes {
    static final int MAX_AT_ONCE = 128;
    /** A node's handshake takes under 2 KiB. */
    static final int MAX_BYTES = 16 << 10;

    private record Caller(Channel channel, InetAddress address, LinkHandshake handshake) {}

    /** Oldest first. */
    private final Map<Channel, Caller> waiting = new LinkedHashMap<>();

    /** Counts the bytes of a caller, before TLS, until its handshake is over. */
    static final class ByteLimit extends ChannelInboundHandlerAdapter {
        private final LinkHandshake handshake;
        private long bytes;

        ByteLimit(LinkHandshake handshake) {
            this.handshake = handshake;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf read = (ByteBuf) message;
            bytes += read.readableBytes();
            if (bytes > MAX_BYTES) {
                read.release();
                handshake.fail("it sent over 16 KiB before its greeting");
            } else {
                context.fireChannelRead(read);
            }
        }
    }

    void add(Channel channel, LinkHandshake handshake) {
        Caller surplus = null;
        synchronized (this) {
            waiting.put(
                    channel,
                    new Caller(channel, ((InetSocketAddress) channel.remoteAddress()).getAddress(), handshake));
            if (waiting.size() > MAX_AT_ONCE) {
                surplus = oldestOfLargestAddress();
                waiting.remove(surplus.channel);
            }
        }
        channel.closeFuture().addListener(closed -> remove(channel));
        if (surplus != null) {
            surplus.handshake.failSoon("too many callers have not said who they are");
        }
    }

    synchronized void remove(Channel channel) {
        waiting.remove(channel);
    }

    private Caller oldestOfLargestAddress() {
        Map<InetAddress, Integer> counts = new HashMap<>();
        waiting.values().forEach(caller -> counts.merge(caller.address, 1, Integer::sum));
        Integer most = Collections.max(counts.values());
        return waiting.values().stream()
                .filter(caller -> most.equals(counts.get(caller.address)))
                .findFirst()
                .orElseThrow();
    }
}
