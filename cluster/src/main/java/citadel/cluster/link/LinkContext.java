package citadel.cluster.link;

import citadel.engine.metrics.Metrics;
import citadel.server.net.BufferBudget;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What all the connections of a node share. Thread-safe. */
record LinkContext(
        LinkOptions options,
        BufferBudget budget,
        LinkMeters meters,
        Map<String, Function<LinkStream, StreamHandler>> services) {
    static LinkContext of(LinkOptions options, Metrics metrics) {
        BufferBudget budget = new BufferBudget(options.bufferBytes());
        return new LinkContext(options, budget, new LinkMeters(metrics, budget), new ConcurrentHashMap<>());
    }
}
