package citadel.engine.room;

import citadel.engine.wire.MessageKind;
import java.nio.ByteBuffer;

/** The world of a room or of the lobby, as the place sees it. Calls come from the strand of that place. */
public interface Stage {
    /** Whether there is memory for so many members, each with an avatar. */
    default boolean hasSpaceFor(int players) {
        return true;
    }

    /** The session now lives here, and the logic is about to hear of it. A session in a room is not in the lobby. */
    default void arrived(Session session) {}

    /** The logic and the client have both heard of the arrival. */
    default void welcomed(Session session) {}

    /** The session no longer lives here. The room may have closed, so no game code may run. */
    default void departed(Session session) {}

    /** For the lobby: the session has ended, wherever it was. */
    default void sessionEnded(Session session) {}

    /** The session was {@linkplain Session#isSuspended suspended}, and has a connection again. */
    default void resumed(Session session) {}

    /** A frame of a {@linkplain MessageKind#isWorldInput kind that concerns the world}. */
    default void receive(Session sender, int kind, ByteBuffer body) {}

    /** Catches up with {@link Scope#worldNanos}. The logic's tick follows if one is due, and then {@link #publish}. */
    default void advance() {}

    default void publish() {}
}
