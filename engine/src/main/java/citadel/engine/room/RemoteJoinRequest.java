package citadel.engine.room;

import citadel.api.PlainValue;
import citadel.api.RoomSpec;
import org.jspecify.annotations.Nullable;

/**
 * A session's request to a room on another node: the first thing on a {@link NodeChannel}.
 *
 * @param name null if it asks by id
 * @param spec set if the room is to be created, under a name that the session's node has reserved
 * @param data see {@link Session#data}
 */
public record RemoteJoinRequest(
        long participantId,
        @Nullable String userId,
        long roomId,
        @Nullable String name,
        @Nullable RoomSpec spec,
        @Nullable PlainValue data) {}
