package citadel.server.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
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
    private final Map<String, BooleanSupplier> unreadyConditions = new ConcurrentSkipListMap<>();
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

    /** Adds a condition under which no new player can get in, with the state that is then shown. */
    public void unreadyWhile(String shownState, BooleanSupplier holds) {
        unreadyConditions.put(shownState, holds);
    }

    public Response answer(Request request) {
        State now = state;
        Optional<String> unreadyState = now != State.READY
                ? Optional.of(now.name().toLowerCase(Locale.ROOT))
                : unreadyConditions.entrySet().stream()
                        .filter(each -> each.getValue().getAsBoolean())
                        .map(Map.Entry::getKey)
                        .findFirst();
        boolean healthy = unreadyState.isEmpty()
                || request.query().getOrDefault("probe", List.of()).contains("live");
        return Response.json(
                healthy ? 200 : 503,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("status", healthy ? "healthy" : "unhealthy")
                        .put("state", unreadyState.orElse(leaseIsHeld.getAsBoolean() ? "ready" : "cut_off"))
                        .put("node_id", nodeId)
                        .put("version", version));
    }
}
