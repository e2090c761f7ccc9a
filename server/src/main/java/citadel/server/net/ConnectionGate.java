package citadel.server.net;

import citadel.engine.metrics.Metrics;
import citadel.engine.settings.Subnet;
import citadel.server.config.NetworkLimits;
import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.AttributeKey;
import io.netty.util.NetUtil;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the connections to the WebSocket port, in all and by address, from accept to close. Thread-safe. */
final class ConnectionGate {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionGate.class);

    /** How many refused connections may stay open to be told why. */
    private static final int REFUSALS_UNDER_WAY = 64;
    /** File descriptors kept for the HTTP port, refusals, and the files that the server reads. */
    private static final int SPARE_DESCRIPTORS = 512;

    /** Set on a channel that counts against an address. */
    static final AttributeKey<Subnet> ADDRESS = AttributeKey.valueOf("address");

    /** Set on a channel whose trusted proxy has named its client. */
    private static final AttributeKey<String> FORWARDED = AttributeKey.valueOf("forwarded");

    record Refusal(HttpResponseStatus status, String reason) {}

    private static final Refusal FULL =
            new Refusal(HttpResponseStatus.SERVICE_UNAVAILABLE, "The server is full. Try again later.");
    private static final Refusal TOO_MANY_FROM_ADDRESS =
            new Refusal(HttpResponseStatus.TOO_MANY_REQUESTS, "Too many connections from your address.");

    private final int maxConnections;
    private final int maxPerAddress;
    private final List<Subnet> proxies;
    private final SharedTransport.Limit inAll;
    private final SharedTransport.Limit perAddress;
    private final Semaphore explanations = new Semaphore(REFUSALS_UNDER_WAY);
    private final Map<Subnet, Integer> byAddress = new HashMap<>();
    private final Semaphore slots;

    ConnectionGate(NetworkLimits limits, Metrics metrics) {
        maxConnections = withinDescriptors(limits.connections());
        slots = new Semaphore(maxConnections);
        maxPerAddress = limits.connectionsPerAddress();
        proxies = limits.trustedProxies();
        inAll = new SharedTransport.Limit("connections", metrics);
        perAddress = new SharedTransport.Limit("connections_per_address", metrics);
    }

    /** Counts a connection that has just been accepted, or returns why it is refused. */
    @Nullable
    Refusal admit(Channel channel) {
        if (!slots.tryAcquire()) {
            inAll.exceededBy(channel, "refusing a connection: the server is full");
            return FULL;
        }
        InetAddress peer = peerOf(channel);
        Refusal refusal = peer == null || isProxy(peer) ? null : countAddress(channel, peer);
        if (refusal == null) {
            channel.closeFuture().addListener(closed -> slots.release());
        } else {
            slots.release();
        }
        return refusal;
    }

    /**
     * Counts the client behind a trusted or local proxy, or returns why it is refused. A proxy that names no client is counted
     * in its place.
     *
     * @param forwardedFor the lines of {@code X-Forwarded-For}. Each proxy appends its peer, so whatever stands before
     *     the last address that is not a proxy's may be forged.
     */
    @Nullable
    Refusal admitForwarded(Channel channel, List<String> forwardedFor) {
        InetAddress client = peerOf(channel);
        if (client == null || !isProxy(client)) {
            return null;
        }
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        for (int i = hops.length - 1; i >= 0 && isProxy(client); i--) {
            // Some proxies add the port.
            String host = hops[i].strip().replaceFirst("^(\\[.*]|[\\d.]+):\\d+$", "$1");
            InetAddress hop = NetUtil.createInetAddressFromIpAddressString(host);
            if (hop == null) {
                break;
            }
            client = hop;
            channel.attr(FORWARDED).set(NetUtil.toAddressString(hop));
        }
        return client.isLoopbackAddress() ? null : countAddress(channel, client);
    }

    /** The client's address, for the log. */
    static String clientOf(Channel channel) {
        String forwarded = channel.attr(FORWARDED).get();
        return forwarded != null ? forwarded : String.valueOf(channel.remoteAddress());
    }

    /** Whether a refused connection may stay until its request can be answered. In a flood, most may not. */
    boolean mayExplainTo(Channel channel) {
        boolean may = explanations.tryAcquire();
        if (may) {
            channel.closeFuture().addListener(closed -> explanations.release());
        }
        return may;
    }

    boolean isFull() {
        return slots.availablePermits() == 0;
    }

    int openConnections() {
        return maxConnections - slots.availablePermits();
    }

    private @Nullable Refusal countAddress(Channel channel, InetAddress address) {
        Subnet subscriber = Subnet.ofSubscriber(address);
        if (!takeSlot(subscriber)) {
            perAddress.exceededBy(channel, "refusing a connection: too many from " + NetUtil.toAddressString(address));
            return TOO_MANY_FROM_ADDRESS;
        }
        channel.attr(ADDRESS).set(subscriber);
        channel.closeFuture().addListener(closed -> freeSlot(subscriber));
        return null;
    }

    /** Loopback has no limit per address, so trusting its header can only make the limits stricter. */
    private boolean isProxy(InetAddress address) {
        return address.isLoopbackAddress() || proxies.stream().anyMatch(proxy -> proxy.contains(address));
    }

    private synchronized boolean takeSlot(Subnet subscriber) {
        boolean free = byAddress.getOrDefault(subscriber, 0) < maxPerAddress;
        if (free) {
            byAddress.merge(subscriber, 1, Integer::sum);
        }
        return free;
    }

    private synchronized void freeSlot(Subnet subscriber) {
        byAddress.computeIfPresent(subscriber, (same, count) -> count == 1 ? null : count - 1);
    }

    private static @Nullable InetAddress peerOf(Channel channel) {
        return channel.remoteAddress() instanceof InetSocketAddress peer ? peer.getAddress() : null;
    }

    private static int withinDescriptors(int connections) {
        if (!(ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system)) {
            return connections;
        }
        long descriptors = system.getMaxFileDescriptorCount();
        long affordable = Math.max(descriptors - SPARE_DESCRIPTORS, descriptors / 2);
        // No limit at all reads as -1.
        if (descriptors < 0 || connections <= affordable) {
            return connections;
        }
        LOG.warn(
                "taking {} connections, not the {} of limits.connections: the process may open {} files; raise ulimit -n",
                affordable,
                connections,
                descriptors);
        return (int) affordable;
    }
}
