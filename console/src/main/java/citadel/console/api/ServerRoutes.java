package citadel.console.api;

import citadel.server.config.Version;
import citadel.server.http.HttpError;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the server says of itself and of its API. Safe on any thread. */
public final class ServerRoutes {
    private final String nodeId;
    private volatile Pages.@Nullable WebSocket webSocket;
    private volatile boolean open;

    public ServerRoutes(String nodeId) {
        this.nodeId = nodeId;
    }

    public void addTo(Router router) {
        Response description = Objects.requireNonNull(Pages.read("/citadel/console/api/openapi.json", Response.JSON));
        router.add("GET", "/v1/server", Workload.LIGHT, request -> describe())
                .add("GET", "/v1/openapi.json", Workload.LIGHT, request -> description);
    }

    /** Ends the 503s. The port is null if that transport is off. */
    public void open(Pages.@Nullable WebSocket webSocket) {
        this.webSocket = webSocket;
        open = true;
    }

    public Pages.@Nullable WebSocket webSocket() {
        return webSocket;
    }

    private Response describe() {
        if (!open) {
            throw new HttpError(503, "the maps are still loading; try again");
        }
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("version", Version.current())
                .put("node_id", nodeId)
                .putNull("websocket");
        Pages.WebSocket game = webSocket;
        if (game != null) {
            json.putObject("websocket").put("port", game.port()).put("tls", game.tls());
        }
        return Response.json(200, json);
    }
}
