package citadel.server.net;

import citadel.engine.limits.RepeatedLine;
import citadel.engine.metrics.Metrics;
import citadel.server.config.NetworkLimits;
import io.micrometer.core.instrument.Counter;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** What all the WebSocket connections of a server share: their limits, their memory and their meters. Thread-safe. */
public final class SharedTransport {
    private static final Logger LOG = LoggerFactory.getLogger(SharedTransport.class);

    final NetworkLimits limits;
    final ConnectionGate gate;
    final BufferBudget budget;

    final Counter framesIn;
    final Counter framesOut;
    final Counter bytesIn;
    final Counter bytesOut;
    final Counter droppedSnapshots;
    final Counter droppedFrames;
    final Counter droppedClients;

    final Limit frameSize;
    final Limit frameRate;
    final Limit byteRate;
    final Limit buffers;
    final Limit stall;

    private final Map<EventLoop, Flusher> flushers = new ConcurrentHashMap<>();

    /** One key of {@code [limits]}, as it shows in the meters and the log. */
    static final class Limit {
        private final String key;
        private final Counter refusals;
        private final RepeatedLine line = new RepeatedLine(LOG, Level.WARN);

        Limit(String key, Metrics metrics) {
            this.key = key;
            refusals = metrics.refusals(key);
        }

        void exceededBy(Channel channel, String consequence) {
            refusals.increment();
            line.next()
                    .addKeyValue("limit", key)
                    .addKeyValue("client", ConnectionGate.clientOf(channel))
                    .log(consequence);
        }
    }

    public SharedTransport(NetworkLimits limits, Metrics metrics) {
        this.limits = limits;
        gate = new ConnectionGate(limits, metrics);
        budget = new BufferBudget(limits.bufferBytes());
        framesIn = counter(metrics, "citadel.frames", "Frames from and to clients", "direction", "in");
        framesOut = counter(metrics, "citadel.frames", "Frames from and to clients", "direction", "out");
        bytesIn = counter(metrics, "citadel.bytes", "WebSocket bytes from and to clients", "direction", "in");
        bytesOut = counter(metrics, "citadel.bytes", "WebSocket bytes from and to clients", "direction", "out");
        droppedSnapshots = counter(metrics, "citadel.dropped.snapshots", "Snapshots that a slow reader was spared");
        droppedFrames = counter(metrics, "citadel.dropped.frames", "Other unreliable frames that it was spared");
        droppedClients = counter(metrics, "citadel.dropped.clients", "Clients dropped for not reading");
        frameSize = new Limit("frame_bytes", metrics);
        frameRate = new Limit("frames_per_second", metrics);
        byteRate = new Limit("bytes_per_second", metrics);
        buffers = new Limit("buffer_bytes", metrics);
        stall = new Limit("stalled_ms", metrics);
        metrics.gauge("citadel.connections", "Open connections to the WebSocket port", gate::openConnections);
        metrics.gauge("citadel.buffer.bytes", "Memory of the frames that wait on their way in or out", budget::measure);
    }

    /** Whether the next connection would be refused. */
    public boolean isFull() {
        return gate.isFull();
    }

    Flusher flusherOf(Channel channel) {
        return flushers.computeIfAbsent(channel.eventLoop(), Flusher::new);
    }

    private static Counter counter(Metrics metrics, String name, String description, String... tags) {
        return Counter.builder(name).description(description).tags(tags).register(metrics.registry());
    }
}
