package citadel.cluster.link;

import citadel.server.net.BufferBudget;
import java.util.Map;
import java.util.function.Function;

/** What all the connections of a node have in common. Thread-safe. */
record Shared(
        LinkOptions options,
        BufferBudget budget,
        LinkMeters meters,
        Map<String, Function<LinkStream, StreamHandler>> services) {}
