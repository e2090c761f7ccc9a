package citadel.console.api;

import citadel.engine.room.RoomInfo;
import citadel.server.config.Version;
import citadel.server.extension.ClusterJson;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.ServerContext;
import citadel.server.http.Endpoint;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The routes that describe the server, its cluster and its API. Safe on any thread. */
public final class ServerRoutes {
    private static final Endpoint SERVER = Endpoint.of("GET /v1/server", "getServer", "Describes the server.")
            .answers(200, ServerJson.class, "The server.");
    private static final Endpoint CLUSTER = Endpoint.of(
                    "GET /v1/cluster", "getCluster", "Lists the nodes, and the maps that differ between them.")
            .strict()
            .answers(200, ClusterJson.class, "The cluster as this node last read it. A lone server lists itself.");
    private static final Endpoint OPEN_API = Endpoint.of("GET /v1/openapi.json", "getOpenApi", "Describes this API.")
            .answers(200, Map.of("type", "object"), "An OpenAPI 3.1 document.")
            .tagged();

    /**
     * One server.
     *
     * @param websocket where game clients connect, or null if that transport is off
     */
    record ServerJson(String version, String nodeId, Pages.@Nullable WebSocket websocket) {}

    private ServerRoutes() {}

    public static void addTo(Router router, ServerContext server, Pages.@Nullable WebSocket webSocket) {
        Response identity = Response.json(
                200,
                new ServerJson(Version.current(), server.settings().server().nodeId(), webSocket));
        Response openApi = Objects.requireNonNull(Pages.read("/citadel/console/api/openapi.json", Response.JSON));
        ClusterMember cluster = server.cluster();
        router.add(SERVER, Workload.LIGHT, request -> identity)
                .add(
                        CLUSTER,
                        Workload.LIGHT,
                        request -> Response.json(200, cluster != null ? cluster.status() : clusterOfOne(server)))
                .add(OPEN_API, Workload.LIGHT, request -> openApi);
    }

    private static ClusterJson clusterOfOne(ServerContext server) {
        String id = server.settings().server().nodeId();
        List<RoomInfo> rooms = server.rooms().listRooms();
        int players = rooms.stream().mapToInt(RoomInfo::players).sum();
        ClusterJson.State state =
                server.draining().getAsBoolean() ? ClusterJson.State.DRAINING : ClusterJson.State.READY;
        var self =
                new ClusterJson.NodeJson(id, state, null, rooms.size(), players, null, null, Version.current(), null);
        return new ClusterJson(null, id, null, List.of(self), List.of());
    }
}
