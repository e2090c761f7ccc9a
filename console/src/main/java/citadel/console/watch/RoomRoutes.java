package citadel.console.watch;

import static citadel.server.http.Endpoint.Field.optional;

import citadel.engine.maps.LoadedMap;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.ServerContext;
import citadel.server.http.Endpoint;
import citadel.server.http.Endpoint.Field;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The room list, one room's live state, and the errors of the game's logic. Safe on any thread. */
public final class RoomRoutes {
    public static final Field ID =
            Field.required("id", Long.class, "The room's id.").with("minimum", 1);
    private static final Field AFTER =
            optional("after", Long.class, "The `next` of the page before.").with("minimum", 0);
    private static final Field LIMIT = optional("limit", Integer.class, "The rooms on a page.")
            .with("minimum", 1)
            .with("maximum", 500)
            .with("default", 100);
    private static final Endpoint LIST = Endpoint.of(
                    "GET /v1/rooms",
                    "listRooms",
                    "Lists the open rooms of all nodes.",
                    optional("name", String.class, "Part of the room's name, in any letter case."),
                    optional("map", String.class, "The map's whole name."),
                    optional("mode", String.class, "The whole mode."),
                    optional("node", String.class, "A node's id."),
                    AFTER,
                    LIMIT,
                    optional("exact_name", String.class, "The room's whole name, in its own letter case."))
            .strict()
            .answers(200, RoomJson.RoomListJson.class, "A page, in ascending order of id.");
    private static final Endpoint ROOM = Endpoint.of(
                    "GET /v1/rooms/{id}", "getRoom", "Shows all that is in one room.", ID)
            .strict()
            .answers(200, RoomJson.class, "The room.")
            .fails(404, "No room has had that id. A cluster cannot know this, and answers `ended`.")
            .fails(503, "The room may be on a node that does not answer.");
    private static final Endpoint ERRORS = Endpoint.of(
                    "GET /v1/script-errors", "listScriptErrors", "Lists the latest errors of the lobby and all rooms.")
            .strict()
            .answers(
                    200,
                    RoomJson.ScriptErrorsJson.class,
                    "The errors, newest first, with those of rooms that have ended.");

    private final LocalRooms local;
    private final @Nullable ClusterRooms cluster;

    /** In a cluster, this also starts to answer the other nodes. */
    public RoomRoutes(ServerContext server) {
        local = new LocalRooms(server);
        ClusterMember member = server.cluster();
        cluster = member == null ? null : new ClusterRooms(local, member.rpc());
    }

    public void addTo(Router router) {
        router.add(LIST, Workload.LISTS, this::list)
                .add(ROOM, Workload.WATCH, this::room)
                .add(
                        ERRORS,
                        Workload.LISTS,
                        request -> Response.json(200, cluster == null ? local.errors() : cluster.errors()));
    }

    /** The version of the map that a room has. Null if the room is not open or has no map. May wait for the room. */
    public @Nullable LoadedMap mapOf(long id) {
        return cluster == null ? local.map(id) : cluster.map(id);
    }

    private Response list(Request request) {
        var filter = new LocalRooms.RoomFilter(
                Objects.requireNonNullElse(request.option("name"), "").toLowerCase(Locale.ROOT),
                request.option("exact_name"),
                request.option("map"),
                request.option("mode"),
                request.number(AFTER),
                (int) request.number(LIMIT));
        String node = request.option("node");
        return Response.json(200, cluster == null ? local.list(filter, node) : cluster.list(filter, node));
    }

    private Response room(Request request) {
        long id = request.number(ID);
        Object room = cluster == null ? local.room(id) : cluster.room(id);
        // A cluster's ids have gaps, and nothing records which of them were used.
        if (room == null && cluster == null && !local.hasEnded(id)) {
            throw new HttpError(404, "there is no room " + id + "; /v1/rooms lists those there are");
        }
        return Response.json(200, room != null ? room : new RoomJson.EndedRoom(id, RoomJson.Status.ENDED));
    }
}
