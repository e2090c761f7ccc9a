package citadel.cluster.link;

import citadel.engine.metrics.Metrics;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.NullMarked;

/** A connection after its handshake, with no socket, TLS or thread. It needs the package-private classes here. */
@NullMarked
public final class EmbeddedLink {
    private static final InetSocketAddress NOWHERE = InetSocketAddress.createUnresolved("nowhere", 1);
    private static final int BUFFER_BYTES = 1 << 20;

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final LinkContext context =
            LinkContext.of(LinkOptions.of(NOWHERE, Duration.ofSeconds(5), BUFFER_BYTES), new Metrics());

    public EmbeddedLink(String service, Function<LinkStream, StreamHandler> acceptor) {
        context.services().put(service, acceptor);
        channel.freezeTime();
        channel.pipeline()
                .addLast(
                        LinkFrames.decoder(),
                        new LinkConnection(new Peer("peer", NOWHERE, ""), false, channel.eventLoop(), context));
    }

    public EmbeddedChannel channel() {
        return channel;
    }

    public long heldBytes() {
        return context.budget().measure();
    }
}
