package citadel.console.watch;

import citadel.engine.room.RoomInfo;
import citadel.engine.room.RoomInspector;
import citadel.server.config.Version;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code GET /v1/cluster}, which a server that runs alone answers too. Safe on any thread. */
public final class ClusterRoutes {
    private final String nodeId;
    private final BooleanSupplier draining;
    private volatile @Nullable Supplier<ObjectNode> description;

    public ClusterRoutes(String nodeId, BooleanSupplier draining) {
        this.nodeId = nodeId;
        this.draining = draining;
    }

    public void addTo(Router router) {
        router.add("GET", "/v1/cluster", Workload.LIGHT, this::answer);
    }

    /** Until this is called, or {@link #open} is, the route answers with a 503. */
    public void openAlone(RoomInspector gallery) {
        open(() -> describeAlone(gallery.rooms()));
    }

    public void open(Supplier<ObjectNode> description) {
        this.description = description;
    }

    private Response answer(Request request) {
        request.allowOptions();
        Supplier<ObjectNode> open = description;
        if (open == null) {
            throw new HttpError(503, "the server is still starting; try again");
        }
        return Response.json(200, open.get());
    }

    private ObjectNode describeAlone(List<RoomInfo> rooms) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .putNull("name")
                .put("node", nodeId)
                .putNull("lease_ms");
        json.putArray("nodes")
                .addObject()
                .put("id", nodeId)
                .put("state", draining.getAsBoolean() ? "draining" : "ready")
                .putNull("lease_held")
                .put("rooms", rooms.size())
                .put("players", rooms.stream().mapToInt(RoomInfo::players).sum())
                .putNull("connections")
                .putNull("full")
                .put("version", Version.current())
                .putNull("public_url");
        json.putArray("map_mismatches");
        return json;
    }
}
