package citadel.engine.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.wire.MessageKind;
import org.jspecify.annotations.Nullable;

/** A client's request to enter a room. */
public sealed interface JoinRequest {
    /** The kind of the frame that asked, which {@code rejected} repeats. */
    int kind();

    /** Returns null if the join is by id. */
    default @Nullable String name() {
        return null;
    }

    /** Whether the game has chosen the room, and not the client. Such a join passes a room's rules on who may ask. */
    default boolean isTransfer() {
        return false;
    }

    /** Creates the room if there is none of that name, unless it is a transfer. A name can be any bytes, which identify the room once decoded. */
    final class ByName implements JoinRequest {
        private final byte[] bytes;
        private final String name;
        private final boolean isTransfer;

        public ByName(byte[] bytes) {
            this(bytes, false);
        }

        public ByName(byte[] bytes, boolean isTransfer) {
            this.isTransfer = isTransfer;
            this.bytes = bytes.clone();
            name = bytes.length == 0 ? "default" : new String(bytes, UTF_8);
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public boolean isTransfer() {
            return isTransfer;
        }

        /** The name as the client sent it. */
        public byte[] bytes() {
            return bytes.clone();
        }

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
