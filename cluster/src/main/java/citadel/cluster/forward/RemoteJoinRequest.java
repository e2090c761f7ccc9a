package citadel.cluster.forward;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.PlainValue;
import citadel.api.RoomSpec;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import org.jspecify.annotations.Nullable;

/**
 * A session's request to join a room on another node. It is the first message on a {@link NodeChannel}.
 *
 * @param name null if the join is by id
 * @param isTransfer see {@link JoinRequest#isTransfer}
 * @param spec set if the room is to be created, under a name that the session's node has reserved
 * @param data see {@link Session#data}
 */
public record RemoteJoinRequest(
        long participantId,
        @Nullable String userId,
        long roomId,
        @Nullable String name,
        boolean isTransfer,
        @Nullable RoomSpec spec,
        @Nullable PlainValue data) {
    JoinRequest toJoinRequest() {
        return name == null ? new JoinRequest.ById(roomId) : new JoinRequest.ByName(name.getBytes(UTF_8), isTransfer);
    }
}
