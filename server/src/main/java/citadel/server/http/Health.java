package citadel.server.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Answers {@code /health}. Safe on any thread. */
public final class Health {
    public static final String PATH = "/health";

    /** Only a server that is ready should be sent new players. */
    public enum State {
        STARTING,
        READY,
        DRAINING
    }

    private static final Duration UNREADY_AFTER = Duration.ofSeconds(5);
    /** Long enough for a burst of logins or a slow hook to pass, since a restart ends every match. */
    private static final Duration DEAD_AFTER = Duration.ofSeconds(60);

    private final String nodeId;
    private final String version;
    private volatile State state = State.STARTING;
    private volatile BooleanSupplier leaseIsHeld = () -> true;
    private volatile BooleanSupplier isFull = () -> false;
    private volatile Supplier<Duration> stalledFor = () -> Duration.ZERO;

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

    /**
     * Has a server that cannot take a player say so.
     *
     * @param stalledFor gives the time since the server was last seen to work
     */
    public void watchServing(Supplier<Duration> stalledFor, BooleanSupplier isFull) {
        this.stalledFor = stalledFor;
        this.isFull = isFull;
    }

    public Response answer(Request request) {
        State now = state;
        Duration stall = stalledFor.get();
        String word = now.name().toLowerCase(Locale.ROOT);
        boolean ready = now == State.READY;
        if (ready && stall.compareTo(UNREADY_AFTER) > 0) {
            word = "stalled";
            ready = false;
        } else if (ready && isFull.getAsBoolean()) {
            word = "full";
            ready = false;
        } else if (ready && !leaseIsHeld.getAsBoolean()) {
            word = "cut_off";
        }
        boolean asksIfAlive = request.query().getOrDefault("probe", List.of()).contains("live");
        boolean healthy = asksIfAlive ? stall.compareTo(DEAD_AFTER) <= 0 : ready;
        return Response.json(
                healthy ? 200 : 503,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("status", healthy ? "healthy" : "unhealthy")
                        .put("state", word)
                        .put("node_id", nodeId)
                        .put("version", version));
    }
}
