package citadel.engine.room;

import static java.util.concurrent.CompletableFuture.completedFuture;

import citadel.api.RpcReply;
import citadel.engine.room.Registrar.Lookup;
import citadel.engine.scheduler.Strand;
import citadel.engine.wire.Frames;
import citadel.spatial.rate.TokenBucket;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client which node to connect to, so that its frames need no forwarding. Safe on any thread. Like the {@link
 * RoomDirectory} it has a strand of its own.
 */
final class RoomLocator {
    static final String METHOD = "citadel.locate";

    private static final int MAX_REQUEST_BYTES = 4096;
    private static final int REQUESTS_PER_PERIOD = 20;
    private static final Duration PERIOD = Duration.ofSeconds(10);

    /** Loaded with the first request, since Jackson would slow the server's start. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    private final Lobby lobby;
    private final Strand strand;

    RoomLocator(Lobby lobby) {
        this.lobby = lobby;
        strand = new Strand(lobby.lanes().regular(), lobby.meters.errors, nanos -> nanos);
    }

    /** Takes a session that the caller has in hand, answers it, and sends it home. */
    void answer(Session session, long requestId, ByteBuffer payload) {
        var unused = completedFuture(payload)
                .thenComposeAsync(request -> reply(session, request), strand::post)
                .whenComplete((reply, failure) -> {
                    if (failure != null) {
                        lobby.meters.errors.report("a client is told to stay where it is", failure);
                    }
                    session.send(Frames.rpcReply(requestId, (failure == null ? reply : wayTo(null))), true);
                    session.home().resume(session);
                });
    }

    private CompletableFuture<RpcReply> reply(Session session, ByteBuffer payload) {
        if (session.locatings == null) {
            session.locatings = TokenBucket.perPeriod(REQUESTS_PER_PERIOD, PERIOD, lobby.nanoTime());
        }
        if (!session.locatings.take(1, lobby.nanoTime())) {
            lobby.meters.count(Refusal.LOCATE_RATE);
            return error("you locate rooms too fast; try again later");
        }
        if (payload.remaining() > MAX_REQUEST_BYTES) {
            return error("the request is longer than " + MAX_REQUEST_BYTES + " bytes");
        }
        JsonNode request = parse(payload);
        JsonNode id = request.path("id");
        if (request.size() == 1 && id.isIntegralNumber() && id.canConvertToLong()) {
            return byId(id.longValue());
        }
        if (request.size() != 1 || !request.path("name").isTextual()) {
            return error("the request must be {\"name\": a room's name} or {\"id\": a room's id}");
        }
        byte[] name = request.path("name").textValue().getBytes(StandardCharsets.UTF_8);
        if (name.length > lobby.nameBytes()) {
            return error("room name is longer than " + lobby.nameBytes() + " bytes");
        }
        return byName(new RoomName(name).text());
    }

    /** A private room's id gives no sign that there is such a room. */
    private CompletableFuture<RpcReply> byId(long id) {
        return !lobby.isListed(id)
                ? completedFuture(wayTo(null))
                : lobby.registrar.find(id).thenApply(lookup -> wayTo(nodeOf(lookup)));
    }

    private CompletableFuture<RpcReply> byName(String name) {
        return lobby.registrar
                .find(name)
                .thenApply(lookup ->
                        wayTo(lookup instanceof Registrar.Absent ? lobby.registrar.steer(name) : nodeOf(lookup)));
    }

    private static Registrar.@Nullable Node nodeOf(Lookup lookup) {
        return lookup instanceof Registrar.Found found ? found.node() : null;
    }

    private static RpcReply wayTo(Registrar.@Nullable Node node) {
        String url = node == null || node.isThisOne() ? null : node.publicUrl();
        return RpcReply.of(JsonNodeFactory.instance.objectNode().put("url", url).toString());
    }

    private static JsonNode parse(ByteBuffer payload) {
        try {
            return Json.MAPPER.readTree(Frames.read(payload, payload.remaining()));
        } catch (IOException e) {
            return JsonNodeFactory.instance.missingNode();
        }
    }

    private static CompletableFuture<RpcReply> error(String text) {
        return completedFuture(RpcReply.error(text));
    }
}
