package citadel.engine.room;

import citadel.api.PlainValue;
import citadel.api.RoomRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link RoomCalls#ask} can ask of a room. The answer is nil unless the call says otherwise. */
public sealed interface RoomCall {
    /** Answers with a {@link RoomStatus}. Use it through {@link RoomCalls#describe}. */
    record Describe() implements RoomCall {}

    /** Passes one or more messages to the logic of a room or a lobby. It is answered once they have been handled. */
    record Messages(RoomRef from, List<PlainValue> values) implements RoomCall {}

    /** Answers with the result of the {@code onAdmin} of a room or a lobby. */
    record Admin(PlainValue value) implements RoomCall {}

    /** Ends the room, and answers once it has ended. The reason is for its members, and may be empty. */
    record Close(String reason) implements RoomCall {}

    /**
     * Removes one participant, or all the sessions that a user has in the room. Answers with how many they were. A
     * lobby can only disconnect.
     *
     * @param participantId 0 if the user id is given
     * @param reason for the client; may be empty
     * @param disconnect whether the session ends too
     */
    record Kick(long participantId, @Nullable String userId, String reason, boolean disconnect) implements RoomCall {}
}
