package citadel.console.watch;

import citadel.engine.logic.GameHost;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapSource;
import citadel.engine.room.RoomInspector;
import citadel.server.extension.NodeRpc;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The room list, one room's live state, and the script's errors. Safe on any thread. */
public final class RoomRoutes {
    private static final int USUAL_PAGE = 100;
    private static final int LARGEST_PAGE = 500;

    private record Sources(LocalRooms local, @Nullable ClusterRooms cluster) {}

    private final String nodeId;
    private volatile @Nullable Sources sources;

    /** @param nodeId what a server that runs alone is called */
    public RoomRoutes(String nodeId) {
        this.nodeId = nodeId;
    }

    public void addTo(Router router) {
        router.add("GET", "/v1/rooms", Workload.LISTS, this::list)
                .add("GET", "/v1/rooms/{id}", Workload.WATCH, this::room)
                .add("GET", "/v1/script-errors", Workload.LISTS, this::errors);
    }

    /** Until this is called, the routes answer with a 503. */
    public void open(RoomInspector gallery, GameHost game, MapSource maps) {
        sources = new Sources(new LocalRooms(gallery, game, maps), null);
    }

    /** After {@link #open}: makes the routes cover the other nodes too, and answers those nodes. */
    public void span(NodeRpc neighbours) {
        LocalRooms local = sources().local();
        ClusterRooms cluster = new ClusterRooms(local, neighbours);
        neighbours.answerWith(cluster::answer);
        sources = new Sources(local, cluster);
    }

    /** The version of the map that a room has. Null if the room is not open or has no map. May wait for the room. */
    public @Nullable LoadedMap mapOf(long id) {
        Sources open = sources();
        return open.cluster() == null ? open.local().map(id) : open.cluster().map(id);
    }

    private Sources sources() {
        Sources open = sources;
        if (open == null) {
            throw new HttpError(503, "the server is still starting; try again");
        }
        return open;
    }

    private Response list(Request request) {
        request.allowOptions("name", "map", "mode", "node", "after", "limit");
        RoomFilter filter = new RoomFilter(
                Objects.requireNonNullElse(request.option("name"), "").toLowerCase(Locale.ROOT),
                request.option("map"),
                request.option("mode"),
                number(request, "after", 0, Long.MAX_VALUE, 0),
                (int) number(request, "limit", 1, LARGEST_PAGE, USUAL_PAGE));
        String node = request.option("node");
        Sources open = sources();
        if (open.cluster() != null) {
            return Response.json(200, open.cluster().list(filter, node));
        }
        ObjectNode page = open.local().list(filter);
        if (node != null && !node.equals(nodeId)) {
            page.put("total", 0).putNull("next").putArray("rooms");
        }
        return Response.json(200, page);
    }

    private Response room(Request request) {
        request.allowOptions();
        long id = number("a room's id", request.parameter("id"), 1, Long.MAX_VALUE);
        Sources open = sources();
        ObjectNode room =
                open.cluster() == null ? open.local().room(id) : open.cluster().room(id);
        if (room != null) {
            return Response.json(200, room);
        }
        // A cluster's ids have gaps, and nothing records which of them were used.
        if (open.cluster() == null && !open.local().hasEnded(id)) {
            throw new HttpError(404, "there is no room " + id + "; /v1/rooms lists those there are");
        }
        return Response.json(
                200, JsonNodeFactory.instance.objectNode().put("id", id).put("status", "ended"));
    }

    private Response errors(Request request) {
        request.allowOptions();
        Sources open = sources();
        return Response.json(
                200,
                open.cluster() == null ? open.local().errors() : open.cluster().errors());
    }

    private static long number(Request request, String key, long least, long most, long fallback) {
        String text = request.option(key);
        return text == null ? fallback : number(key, text, least, most);
    }

    private static long number(String what, String text, long least, long most) {
        long value = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
        if (value < least || value > most) {
            String range = "from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most);
            throw new HttpError(400, what + " must be a whole number " + range + ", not " + HttpError.quote(text));
        }
        return value;
    }
}
