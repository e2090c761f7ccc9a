package citadel.server.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Locale;

/** Answers {@code /health}. Safe on any thread. */
public final class Health {
    public static final String PATH = "/health";

    /** Only a server that is ready should be sent new players. */
    public enum State {
        STARTING,
        READY,
        DRAINING
    }

    private final String nodeId;
    private final String version;
    private volatile State state = State.STARTING;

    public Health(String nodeId, String version) {
        this.nodeId = nodeId;
        this.version = version;
    }

    public void set(State state) {
        this.state = state;
    }

    public boolean isDraining() {
        return state == State.DRAINING;
    }

    public Response answer(Request request) {
        State now = state;
        boolean healthy = now == State.READY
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
