package citadel.engine.room;

import citadel.api.PlainValue;
import citadel.api.RoomMetadata;
import java.util.List;

/**
 * The answer to {@link RoomCall.Describe}.
 *
 * @param draining whether the room's node has been told to stop
 */
public record RoomStatus(RoomInfo info, boolean draining) {
    static RoomStatus from(PlainValue answer) {
        List<PlainValue> parts = answer.items();
        return new RoomStatus(
                new RoomInfo(
                        parts.get(0).asLong(),
                        parts.get(1).asString(),
                        parts.get(2).asString(),
                        parts.get(3).asString(),
                        (int) parts.get(4).asLong(),
                        (int) parts.get(5).asLong(),
                        parts.get(6).isTrue(),
                        parts.get(7).isTrue(),
                        (int) parts.get(8).asLong(),
                        RoomMetadata.copyOf(parts.get(9))),
                parts.get(10).isTrue());
    }

    PlainValue toPlain() {
        return PlainValue.of(List.of(
                info.id(),
                info.name(),
                info.map(),
                info.mode(),
                info.players(),
                info.seats(),
                info.listed(),
                info.open(),
                info.reserved(),
                info.metadata(),
                draining));
    }
}
