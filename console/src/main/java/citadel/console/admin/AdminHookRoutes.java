package citadel.console.admin;

import citadel.api.PlainValue;
import citadel.api.RoomRef;
import citadel.console.api.JsonFields;
import citadel.console.watch.RoomRoutes;
import citadel.engine.room.RoomCall;
import citadel.engine.room.RoomCalls;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.ServerContext;
import citadel.server.http.Endpoint;
import citadel.server.http.HttpError;
import citadel.server.http.Reply;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import org.jspecify.annotations.Nullable;

/** The routes that call the game's {@code on_admin}. Safe on any thread. */
public final class AdminHookRoutes {
    private static final Endpoint IN_ROOM = callsTheHook(Endpoint.of(
                    "POST /v1/rooms/{id}/admin",
                    "callRoomAdmin",
                    "Calls a room's `on_admin` with the body, which may be any JSON.",
                    RoomRoutes.ID))
            .fails(404, "No open room has that id.");
    private static final Endpoint IN_LOBBY = callsTheHook(
                    Endpoint.of(
                            "POST /v1/lobby/admin",
                            "callLobbyAdmin",
                            "Calls one lobby's `on_admin` with the body, which may be any JSON.",
                            Endpoint.Field.optional(
                                    "node",
                                    String.class,
                                    "The id of the lobby's node, from `/v1/cluster`. By default the node that gets the request.")))
            .fails(404, "There is no such node.");

    /**
     * What `on_admin` returned.
     *
     * @param result null if it returned nothing
     */
    record AdminResultJson(@Nullable Object result) {}

    private final RoomCalls rooms;
    private final String nodeId;
    private final @Nullable ClusterMember cluster;

    public AdminHookRoutes(ServerContext server) {
        rooms = server.rooms().calls();
        nodeId = server.settings().server().nodeId();
        cluster = server.cluster();
    }

    public void addTo(Router router) {
        router.addAdmin(
                        IN_ROOM,
                        PlainValue.MAX_SHARED_BYTES,
                        request -> call(RoomRef.withId(request.number(RoomRoutes.ID)), request))
                .addAdmin(
                        IN_LOBBY, PlainValue.MAX_SHARED_BYTES, request -> call(lobby(request.option("node")), request));
    }

    private static Endpoint callsTheHook(Endpoint endpoint) {
        return RoomReplies.mayFail(endpoint)
                .takesAnyJson()
                .answers(200, AdminResultJson.class, "The handler has returned.")
                .fails(422, "The handler refused, and `error` is its reason.")
                .fails(500, "The handler failed, and the server's log has the error.")
                .fails(501, "The game has no handler there.");
    }

    private RoomRef lobby(@Nullable String node) {
        if (node == null || node.equals(cluster == null ? nodeId : cluster.rpc().self())) {
            return RoomRef.LOBBY;
        }
        if (cluster == null || !cluster.rpc().others().contains(node)) {
            throw new HttpError(
                    404,
                    "there is no node " + HttpError.quote(node)
                            + "; take an id from /v1/cluster, and write its # as %23");
        }
        return RoomRef.lobbyOf(node);
    }

    private Reply call(RoomRef to, Request request) {
        PlainValue value = JsonFields.plainBody(request);
        return RoomReplies.when(
                rooms.ask(to, new RoomCall.Admin(value)),
                result -> Response.json(200, new AdminResultJson(result.toJava())));
    }
}
