package citadel.cluster.link;

import citadel.engine.metrics.Metrics;
import citadel.server.net.BufferBudget;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.NullMarked;

/** A greeted connection with no socket, TLS or thread. It is in the link's package to reach its inner parts. */
@NullMarked
public final class EmbeddedTrunk {
    private static final InetSocketAddress NOWHERE = InetSocketAddress.createUnresolved("nowhere", 1);
    private static final int BUFFER_BYTES = 1 << 20;

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final BufferBudget budget = new BufferBudget(BUFFER_BYTES);

    public EmbeddedTrunk(String service, Function<LinkStream, StreamHandler> acceptor) {
        LinkOptions options = LinkOptions.of(NOWHERE, Duration.ofSeconds(5), BUFFER_BYTES);
        Shared shared = new Shared(options, budget, new LinkMeters(new Metrics(), budget), Map.of(service, acceptor));
        channel.freezeTime();
        channel.pipeline()
                .addLast(
                        LinkFrames.decoder(),
                        new Trunk(new Peer("peer", NOWHERE, ""), false, channel.eventLoop(), shared));
    }

    public EmbeddedChannel channel() {
        return channel;
    }

    public long heldBytes() {
        return budget.measure();
    }
}
