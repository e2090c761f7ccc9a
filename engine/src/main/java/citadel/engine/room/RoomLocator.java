package citadel.engine.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import citadel.api.RpcReply;
import citadel.engine.session.JoinRequest;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Answers {@code citadel.locate}, which tells a client the node to connect to so that its frames need no forwarding. */
final class RoomLocator {
    private RoomLocator() {}

    static CompletableFuture<RpcReply> answer(byte[] payload, RoomManager manager) {
        JsonNode request = parse(payload);
        JsonNode id = request.path("id");
        if (request.size() == 1 && id.isIntegralNumber() && id.canConvertToLong()) {
            RoomInfo room = manager.registry().infoOfAllNodes().get(id.longValue());
            // The answer for a private room's id must not reveal that the room exists.
            return room == null || !room.listed()
                    ? completedFuture(reply(null))
                    : locate(new JoinRequest.ById(room.id()), manager);
        }
        if (request.size() != 1 || !request.path("name").isTextual()) {
            return error("the request must be {\"name\": a room's name} or {\"id\": a room's id}");
        }
        byte[] name = request.path("name").textValue().getBytes(UTF_8);
        if (name.length > manager.nameBytes) {
            return error("room name is longer than " + manager.nameBytes + " bytes");
        }
        return locate(new JoinRequest.ByName(name), manager);
    }

    private static CompletableFuture<RpcReply> locate(JoinRequest room, RoomManager manager) {
        return completedFuture(room).thenCompose(manager.router()::locate).thenApply(RoomLocator::reply);
    }

    /** With no URL, it tells the client to stay where it is. */
    static RpcReply reply(@Nullable String url) {
        return RpcReply.of(RoomQuery.JSON.createObjectNode().put("url", url).toString());
    }

    private static JsonNode parse(byte[] payload) {
        try {
            return RoomQuery.JSON.readTree(payload);
        } catch (IOException e) {
            return RoomQuery.JSON.missingNode();
        }
    }

    private static CompletableFuture<RpcReply> error(String text) {
        return completedFuture(RpcReply.error(text));
    }
}
