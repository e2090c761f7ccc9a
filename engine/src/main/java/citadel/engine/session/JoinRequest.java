package citadel.engine.session;

import citadel.engine.wire.MessageKind;

/** A client's request to enter a room. */
public sealed interface JoinRequest {
    /** The kind of the frame that asked, which {@code rejected} repeats. */
    int kind();

    /** Creates the room if there is none of that name. */
    record ByName(RoomName name) implements JoinRequest {
        @Override
        public int kind() {
            return MessageKind.JOIN_BY_NAME;
        }
    }

    record ById(long roomId) implements JoinRequest {
        @Override
        public int kind() {
            return MessageKind.JOIN_BY_ID;
        }
    }
}
