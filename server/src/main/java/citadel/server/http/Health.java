package citadel.server.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;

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
    private volatile BooleanSupplier leaseIsHeld = () -> true;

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

    /** A node without its lease stays healthy: if Redis is down all lack one, and players must still be able to resume. */
    public void watchLease(BooleanSupplier isHeld) {
        leaseIsHeld = isHeld;
    }

    public Response answer(Request request) {
        State now = state;
        boolean healthy = now == State.READY
                || request.query().getOrDefault("probe", List.of()).contains("live");
        boolean cutOff = now == State.READY && !leaseIsHeld.getAsBoolean();
        return Response.json(
                healthy ? 200 : 503,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("status", healthy ? "healthy" : "unhealthy")
                        .put("state", cutOff ? "cut_off" : now.name().toLowerCase(Locale.ROOT))
                        .put("node_id", nodeId)
                        .put("version", version));
    }
}
