package citadel.cluster.forward;

import citadel.api.PlainValue;
import citadel.api.RoomException;
import citadel.api.RoomMetadata;
import citadel.api.RoomRef;
import citadel.api.RoomSpec;
import citadel.engine.room.NewRoom;
import citadel.engine.room.RoomCall;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes calls to rooms, their answers and specs, each as a list of plain values. A game's own values are nested as
 * bytes, because they may be as deep as a plain value can be. Any change here needs a new {@code Links.PROTOCOL}.
 */
final class RoomCallCodec {
    /** What one node asks of another. */
    sealed interface NodeRequest {
        /** Opens a room under a name that the asking node has reserved for this id. */
        record Open(long roomId, NewRoom room) implements NodeRequest {}

        /** A call to the room of that id, or with 0 to the lobby. */
        record Ask(long roomId, RoomCall call) implements NodeRequest {}
    }

    private RoomCallCodec() {}

    static byte[] encode(NodeRequest request) {
        if (request instanceof NodeRequest.Open open) {
            NewRoom room = open.room();
            return list("open", open.roomId(), room.name(), encode(room.spec()), room.generation());
        }
        long id = ((NodeRequest.Ask) request).roomId();
        RoomCall call = ((NodeRequest.Ask) request).call();
        if (call instanceof RoomCall.Messages batch) {
            List<byte[]> values =
                    batch.values().stream().map(PlainValue::toBytes).toList();
            return list(
                    "messages",
                    id,
                    batch.from().name(),
                    batch.from().id(),
                    batch.from().node(),
                    values);
        } else if (call instanceof RoomCall.Admin admin) {
            return list("admin", id, admin.value().toBytes());
        } else if (call instanceof RoomCall.Close close) {
            return list("close", id, close.reason());
        } else if (call instanceof RoomCall.Kick kick) {
            return list("kick", id, kick.participantId(), kick.userId(), kick.reason(), kick.disconnect());
        }
        return list("describe", id);
    }

    static NodeRequest decodeRequest(byte[] bytes) {
        List<PlainValue> parts = PlainValue.fromBytes(bytes).items();
        String kind = parts.get(0).asString();
        long id = parts.get(1).asLong();
        if (kind.equals("open")) {
            RoomSpec spec = decodeSpec(parts.get(3).asBytes());
            return new NodeRequest.Open(id, new NewRoom(parts.get(2).asString(), spec, (int)
                    parts.get(4).asLong()));
        }
        RoomCall call = switch (kind) {
            case "messages" ->
                new RoomCall.Messages(
                        new RoomRef(text(parts.get(2)), parts.get(3).asLong(), text(parts.get(4))),
                        parts.get(5).items().stream().map(RoomCallCodec::nested).toList());
            case "admin" -> new RoomCall.Admin(nested(parts.get(2)));
            case "close" -> new RoomCall.Close(parts.get(2).asString());
            case "kick" ->
                new RoomCall.Kick(
                        parts.get(2).asLong(),
                        text(parts.get(3)),
                        parts.get(4).asString(),
                        parts.get(5).isTrue());
            case "describe" -> new RoomCall.Describe();
            default -> throw new IllegalArgumentException("another node has sent an unknown call");
        };
        return new NodeRequest.Ask(id, call);
    }

    static byte[] encodeAnswer(PlainValue answer) {
        return list("", answer.toBytes());
    }

    static byte[] encodeFailure(RoomException failure) {
        return list(failure.reason().name(), failure.getMessage());
    }

    /** @throws RoomException if the other node has answered with one */
    static PlainValue decodeAnswer(byte[] bytes) {
        List<PlainValue> parts = PlainValue.fromBytes(bytes).items();
        String reason = parts.get(0).asString();
        if (!reason.isEmpty()) {
            throw new RoomException(
                    RoomException.Reason.valueOf(reason), parts.get(1).asString());
        }
        return nested(parts.get(1));
    }

    static byte[] encode(RoomSpec spec) {
        return list(
                spec.map(),
                spec.mode(),
                spec.maxPlayers(),
                spec.open(),
                spec.listed(),
                spec.data().toBytes(),
                spec.metadata(),
                spec.reserved(),
                spec.reserveTime().toNanos(),
                spec.reservedOnly());
    }

    static RoomSpec decodeSpec(byte[] bytes) {
        List<PlainValue> parts = PlainValue.fromBytes(bytes).items();
        return new RoomSpec(
                parts.get(0).asString(),
                parts.get(1).asString(),
                (int) parts.get(2).asLong(),
                parts.get(3).isTrue(),
                parts.get(4).isTrue(),
                nested(parts.get(5)),
                RoomMetadata.copyOf(parts.get(6)),
                new LinkedHashSet<>(
                        parts.get(7).items().stream().map(PlainValue::asString).toList()),
                Duration.ofNanos(parts.get(8).asLong()),
                parts.get(9).isTrue());
    }

    /** The last part must not be null, because a list drops the nils at its end. */
    private static byte[] list(@Nullable Object... parts) {
        return PlainValue.of(Arrays.asList(parts)).toBytes();
    }

    private static PlainValue nested(PlainValue bytes) {
        return PlainValue.fromBytes(bytes.asBytes());
    }

    private static @Nullable String text(PlainValue value) {
        return value.isNil() ? null : value.asString();
    }
}
