package citadel.console.admin;

import static citadel.server.http.Endpoint.Field.optional;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomRef;
import citadel.console.api.JsonFields;
import citadel.console.watch.RoomRoutes;
import citadel.engine.room.RoomCall;
import citadel.engine.room.RoomCalls;
import citadel.server.extension.ClusterMember;
import citadel.server.extension.ServerContext;
import citadel.server.http.Endpoint;
import citadel.server.http.Endpoint.Field;
import citadel.server.http.Endpoint.Shape;
import citadel.server.http.HttpError;
import citadel.server.http.Reply;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** The routes that close a room, or remove players. Each logs what it has done. Safe on any thread. */
public final class RemovalRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(RemovalRoutes.class);

    private static final Field REASON =
            optional("reason", String.class, "What the clients are told. It is cut to 256 bytes.");
    private static final Field PARTICIPANT = optional(
                    "participant", Long.class, "A participant's id. Give this or `user_id`.")
            .with("minimum", 1);
    private static final Field USER =
            optional("user_id", String.class, "A user's id, for all the sessions of that user.");

    private static final Shape CLOSING = new Shape("RoomClosing", REASON);
    private static final Shape KICKING = new Shape(
            "Kick",
            PARTICIPANT,
            USER,
            REASON,
            optional("disconnect", Boolean.class, "True also ends the session, with no resume.")
                    .with("default", false));
    private static final Shape DISCONNECTING = new Shape("Disconnection", PARTICIPANT, USER, REASON);

    private static final Endpoint CLOSE = RoomReplies.mayFail(
                    Endpoint.of("POST /v1/rooms/{id}/close", "closeRoom", "Ends a room's match.", RoomRoutes.ID))
            .takes(CLOSING)
            .with(204, "The room has ended.", null)
            .fails(404, "No open room has that id.");
    private static final Endpoint KICK = RoomReplies.mayFail(Endpoint.of(
                    "POST /v1/rooms/{id}/kick", "kickPlayer", "Removes a player from a room.", RoomRoutes.ID))
            .takes(KICKING)
            .answers(200, RemovalJson.class, "The seats are free.")
            .fails(404, "No open room has that id, or the player is not in it.");
    private static final Endpoint DISCONNECT = RoomReplies.mayFail(Endpoint.of(
                    "POST /v1/players/disconnect",
                    "disconnectPlayer",
                    "Ends a player's sessions on all nodes, in a room or not."))
            .takes(DISCONNECTING)
            .answers(200, RemovalJson.class, "Every node has answered.")
            .fails(404, "The player is not connected.")
            .fails(503, "A node is too busy. The others have acted, and the call is safe to repeat.");

    /**
     * The result of a kick or a disconnection.
     *
     * @param removed how many sessions it applied to
     */
    record RemovalJson(long removed) {}

    private final RoomCalls rooms;
    private final @Nullable ClusterMember cluster;

    public RemovalRoutes(ServerContext server) {
        rooms = server.rooms().calls();
        cluster = server.cluster();
    }

    public void addTo(Router router) {
        router.addAdmin(CLOSE, Router.MAX_BODY_BYTES, this::close)
                .addAdmin(KICK, Router.MAX_BODY_BYTES, this::kick)
                .addAdmin(DISCONNECT, Router.MAX_BODY_BYTES, this::disconnect);
    }

    private Reply close(Request request) {
        long id = request.number(RoomRoutes.ID);
        String reason = reasonIn(JsonFields.of(request, CLOSING));
        return RoomReplies.when(rooms.ask(RoomRef.withId(id), new RoomCall.Close(reason)), none -> {
            LOG.atInfo().addKeyValue("room", id).addKeyValue("reason", reason).log("closed a room over HTTP");
            return Response.noContent();
        });
    }

    private Reply kick(Request request) {
        long id = request.number(RoomRoutes.ID);
        JsonFields fields = JsonFields.of(request, KICKING);
        RoomCall.Kick kick = read(fields, fields.flag("disconnect"));
        return RoomReplies.when(
                rooms.ask(RoomRef.withId(id), kick),
                count -> removed(kick, count.asLong(), LOG.atInfo().addKeyValue("room", id)));
    }

    /** A session belongs to the lobby of the node that it connected to, wherever its room is. */
    private Reply disconnect(Request request) {
        RoomCall.Kick kick = read(JsonFields.of(request, DISCONNECTING), true);
        List<CompletableFuture<Long>> counts = new ArrayList<>(List.of(countIn(RoomRef.LOBBY, kick)));
        if (cluster != null) {
            cluster.rpc().others().forEach(node -> counts.add(countIn(RoomRef.lobbyOf(node), kick)));
        }
        return RoomReplies.when(CompletableFuture.allOf(counts.toArray(CompletableFuture<?>[]::new)), none -> {
            long count = counts.stream().mapToLong(CompletableFuture::join).sum();
            if (count == 0) {
                throw new HttpError(404, "no such player is connected");
            }
            return removed(kick, count, LOG.atInfo());
        });
    }

    private CompletableFuture<Long> countIn(RoomRef lobby, RoomCall.Kick kick) {
        return rooms.ask(lobby, kick).thenApply(PlainValue::asLong).exceptionally(thrown -> {
            RoomException failure = RoomException.of(thrown);
            // The second means that the node has left the cluster, or has stopped its lobby.
            if (failure.reason() == RoomException.Reason.NO_SUCH_PLAYER
                    || failure.reason() == RoomException.Reason.NO_SUCH_ROOM) {
                return 0L;
            }
            throw failure;
        });
    }

    private static RoomCall.Kick read(JsonFields fields, boolean disconnect) {
        if (fields.has("participant") == fields.has("user_id")) {
            throw new HttpError(400, "give either participant or user_id");
        }
        long participant = fields.read("participant", value -> value.isPresent() ? value.whole(1, Long.MAX_VALUE) : 0);
        return new RoomCall.Kick(participant, fields.text("user_id"), reasonIn(fields), disconnect);
    }

    private static String reasonIn(JsonFields fields) {
        return Objects.requireNonNullElse(fields.text("reason"), "");
    }

    private static Response removed(RoomCall.Kick kick, long count, LoggingEventBuilder line) {
        (kick.userId() == null
                        ? line.addKeyValue("participant", kick.participantId())
                        : line.addKeyValue("user_id", kick.userId()))
                .addKeyValue("reason", kick.reason())
                .log(kick.disconnect() ? "disconnected a player over HTTP" : "kicked a player over HTTP");
        return Response.json(200, new RemovalJson(count));
    }
}
