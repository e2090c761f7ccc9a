package citadel.cluster.link;

import citadel.engine.limits.RepeatedLine;
import citadel.engine.metrics.Metrics;
import citadel.server.net.BufferBudget;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The meters and the log lines of a node's links. Thread-safe. */
final class LinkMeters {
    private static final Logger LOG = LoggerFactory.getLogger(LinkMeters.class);
    private static final int MAX_UNREACHED_LINES = 1024;

    final AtomicInteger connections = new AtomicInteger();
    final AtomicInteger streams = new AtomicInteger();
    final Counter bytesIn;
    final Counter bytesOut;
    final Counter writes;
    final Counter skipped;
    final Counter overflows;

    private final Counter lost;
    private final Counter unreached;
    private final Counter refused;
    private final RepeatedLine lostLine = new RepeatedLine(LOG, Level.WARN);
    private final RepeatedLine refusedLine = new RepeatedLine(LOG, Level.WARN);
    /** Its causes are fingerprints, so that one peer's warning does not hide another's. */
    private final RepeatedLine unreachedLine =
            new RepeatedLine(LOG, Level.WARN, Duration.ofMinutes(1), MAX_UNREACHED_LINES, System::nanoTime);

    LinkMeters(Metrics metrics, BufferBudget budget) {
        MeterRegistry registry = metrics.registry();
        String bytes = "Bytes from and to other nodes, before TLS";
        bytesIn = counter(registry, "bytes", bytes, "direction", "in");
        bytesOut = counter(registry, "bytes", bytes, "direction", "out");
        writes = counter(registry, "writes", "Batches written to other nodes");
        skipped = counter(registry, "skipped", "Unreliable messages that a stream which was behind skipped");
        overflows = counter(registry, "overflows", "Streams that ended because too much waited");
        String failures = "Connections to other nodes that broke or could not be made";
        lost = counter(registry, "failures", failures, "cause", "lost");
        unreached = counter(registry, "failures", failures, "cause", "unreachable");
        refused = counter(registry, "refusals", "Callers at the link's port that were not let in");
        metrics.gauge("citadel.link.connections", "Open connections from and to other nodes", connections::get);
        metrics.gauge("citadel.link.streams", "Open streams from and to other nodes", streams::get);
        metrics.gauge("citadel.link.buffer.bytes", "Memory of the messages that wait for other nodes", budget::measure);
    }

    void lost(Peer peer, String reason) {
        lost.increment();
        lostLine.next()
                .addKeyValue("node", peer.name())
                .addKeyValue("error", reason)
                .log("lost the link to a node");
    }

    void unreachable() {
        unreached.increment();
    }

    void warnOfUnreachable(Peer peer, String reason) {
        unreachedLine
                .next(peer.fingerprint())
                .addKeyValue("node", peer.name())
                .addKeyValue("address", NetUtil.toSocketAddressString(peer.address()))
                .addKeyValue("error", reason)
                .log("cannot link to a node; if it is running, check its cluster.advertise and the firewall");
    }

    void refused(Channel caller, String reason) {
        refused.increment();
        refusedLine
                .next()
                .addKeyValue("caller", caller.remoteAddress())
                .addKeyValue("error", reason)
                .log("refused a caller at the link's port");
    }

    private static Counter counter(MeterRegistry registry, String name, String description, String... tags) {
        return Counter.builder("citadel.link." + name)
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
