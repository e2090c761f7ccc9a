package citadel.server.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * Answers {@code /health}.
 *
 * @param state called for each request, on an HTTP thread
 */
public record Health(String nodeId, String version, Supplier<State> state) {
    public static final String PATH = "/health";

    /** Only a server that is {@link #READY} or {@link #CUT_OFF} is healthy, and should be sent players. */
    public enum State {
        STARTING,
        READY,
        /** The node has no lease. If Redis is down no node has one, and players must still be able to resume. */
        CUT_OFF,
        FULL,
        NO_LOGIN_KEYS,
        NO_SCRIPT,
        STALLED,
        DRAINING
    }

    public Router addTo(Router router) {
        return router.add("GET", PATH, Workload.LIGHT, this::answer)
                // HAProxy probes with OPTIONS unless it is told otherwise.
                .add("OPTIONS", PATH, Workload.LIGHT, this::answer);
    }

    private Response answer(Request request) {
        State now = state.get();
        boolean healthy = now == State.READY
                || now == State.CUT_OFF
                || request.query().getOrDefault("probe", List.of()).contains("live");
        return Response.json(
                healthy ? 200 : 503,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("status", healthy ? "healthy" : "unhealthy")
                        .put("state", now.name().toLowerCase(Locale.ROOT))
                        .put("node_id", nodeId)
                        .put("version", version));
    }
}
