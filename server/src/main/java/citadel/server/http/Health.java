package citadel.server.http;

import java.util.List;
import java.util.Map;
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

    enum Status {
        HEALTHY,
        UNHEALTHY
    }

    record HealthJson(Status status, State state, String nodeId, String version) {}

    public Router addTo(Router router) {
        return router.add(
                        endpoint("GET", "getHealth", "Says whether the server should be sent players."),
                        Workload.LIGHT,
                        this::answer)
                .add(
                        endpoint("OPTIONS", "probeHealth", "Does the same for HAProxy, which probes with this method."),
                        Workload.LIGHT,
                        this::answer);
    }

    private static Endpoint endpoint(String method, String id, String summary) {
        Endpoint.Field probe = Endpoint.Field.optional("probe", String.class, "With `live`, every state is healthy.");
        return Endpoint.of(method + " " + PATH, id, summary, probe)
                .answers(200, HealthJson.class, "The server is healthy.")
                .answers(
                        503,
                        Map.of("oneOf", List.of(HealthJson.class, Response.ErrorJson.class)),
                        "The server is not healthy, or is too busy to answer.");
    }

    private Response answer(Request request) {
        State now = state.get();
        boolean healthy = now == State.READY
                || now == State.CUT_OFF
                || request.query().getOrDefault("probe", List.of()).contains("live");
        return Response.json(
                healthy ? 200 : 503, new HealthJson(healthy ? Status.HEALTHY : Status.UNHEALTHY, now, nodeId, version));
    }
}
