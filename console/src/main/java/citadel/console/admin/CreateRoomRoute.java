package citadel.console.admin;

import static citadel.server.http.Endpoint.Field.optional;

import citadel.api.PlainValue;
import citadel.api.RoomMetadata;
import citadel.api.RoomSpec;
import citadel.console.api.JsonFields;
import citadel.cook.io.Value;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCalls;
import citadel.map.MapException;
import citadel.server.http.Endpoint;
import citadel.server.http.HttpError;
import citadel.server.http.Reply;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** {@code POST /v1/rooms}. Safe on any thread. */
public final class CreateRoomRoute {
    private static final long MAX_SECONDS = RoomSpec.MAX_RESERVE_TIME.toSeconds();
    private static final Endpoint.Shape SPEC = new Endpoint.Shape(
            "NewRoom",
            optional(
                    "name",
                    String.class,
                    "What clients join by. By default the server makes one that nobody can guess."),
            optional("map", String.class, "By default the room's name. With no such map, the room has no geometry."),
            optional("mode", String.class, "Any text. Clients get it when they join."),
            optional("max_players", Integer.class, "From 0 to 65535. The default, 0, sets no limit."),
            optional("listed", Boolean.class, "False makes a private room.").with("default", true),
            optional("open", Boolean.class, "False lets players in only by a transfer.")
                    .with("default", true),
            optional("data", Map.of(), "What the room's logic gets as `match.data`."),
            optional("metadata", Map.of("type", "object"), "Strings, numbers and Booleans that the room list shows."),
            optional("reserved", String[].class, "The ids of the users who each keep a seat."),
            optional("reserve_seconds", Double.class, "How long those seats, and the empty room, wait.")
                    .with("minimum", 0)
                    .with("maximum", MAX_SECONDS)
                    .with("default", RoomSpec.DEFAULT_RESERVE_TIME.toSeconds()),
            optional("reserved_only", Boolean.class, "True refuses everyone else.")
                    .with("default", false));
    private static final Endpoint CREATE = RoomReplies.mayFail(
                    Endpoint.of("POST /v1/rooms", "createRoom", "Creates a room, on any node."))
            .takes(SPEC)
            .answers(201, CreatedRoomJson.class, "The room is running, and players can join it.")
            .fails(409, "A room has that name already.")
            .fails(422, "The map has a file that has not loaded.")
            .fails(500, "The room's logic failed to start.");

    /** A room that has just been created. */
    record CreatedRoomJson(long id, String name) {}

    private CreateRoomRoute() {}

    public static void addTo(Router router, RoomCalls rooms) {
        router.addAdmin(CREATE, PlainValue.MAX_SHARED_BYTES, request -> create(rooms, request));
    }

    private static Reply create(RoomCalls rooms, Request request) {
        JsonFields fields = JsonFields.withPlainValues(request, SPEC);
        // Whoever knows the name of a private room can join it, and a random UUID comes from SecureRandom.
        String name = Objects.requireNonNullElseGet(
                fields.text("name"), () -> UUID.randomUUID().toString());
        try {
            return RoomReplies.when(
                    rooms.create(NewRoom.of(name, spec(fields, name))),
                    id -> Response.json(201, new CreatedRoomJson(id, name)).with("location", "/v1/rooms/" + id));
        } catch (IllegalArgumentException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        }
    }

    private static RoomSpec spec(JsonFields fields, String name) {
        return RoomSpec.onMap(fields.read("map", value -> value.text(name)))
                .withMode(fields.read("mode", value -> value.text("")))
                .withMaxPlayers(fields.read("max_players", value -> value.integer(0, RoomSpec.MAX_PLAYERS, 0)))
                .withListed(fields.read("listed", value -> value.flag(true)))
                .withOpen(fields.read("open", value -> value.flag(true)))
                .withData(fields.read("data", JsonFields::plain))
                .withMetadata(fields.read("metadata", CreateRoomRoute::metadata))
                .withReserved(fields.read("reserved", CreateRoomRoute::users))
                .withReserveTime(fields.read("reserve_seconds", CreateRoomRoute::time))
                .withReservedOnly(fields.flag("reserved_only"));
    }

    private static Map<String, Object> metadata(Value value) throws MapException {
        if (value.isPresent() && !value.isMap()) {
            throw value.expected("an object");
        }
        return RoomMetadata.copyOf(JsonFields.plain(value));
    }

    private static List<String> users(Value value) throws MapException {
        List<String> users = new ArrayList<>();
        for (Value user : value.items()) {
            users.add(user.text());
        }
        return users;
    }

    private static Duration time(Value value) throws MapException {
        double seconds = value.number((double) RoomSpec.DEFAULT_RESERVE_TIME.toSeconds());
        if (seconds < 0 || seconds > MAX_SECONDS) {
            throw value.expected("a number from 0 to " + MAX_SECONDS);
        }
        return Duration.ofMillis(Math.round(seconds * 1e3));
    }
}
