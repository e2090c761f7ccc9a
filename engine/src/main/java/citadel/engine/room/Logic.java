package citadel.engine.room;

import citadel.engine.wire.MessageKind;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What the lobby's logic and a room's have in common. Calls come one at a time, from the strand of that place. */
public interface Logic {
    Stage stage();

    /** Asked for each frame. Null while nothing wants to see them. */
    default @Nullable Interceptor interceptor() {
        return null;
    }

    /** A frame of a kind that is not {@linkplain MessageKind#isReserved reserved}. */
    void message(Session sender, int kind, byte[] body);

    RpcReply rpc(Session sender, String method, byte[] payload);

    /** Called once for each tick of {@link Lobby#beat}, except that a place which is behind skips the ticks it missed. */
    default void tick() {}

    /** The server has been told to stop, and ends the rooms that still run after this time. Called once at most. */
    default void draining(Duration left) {}

    /** The session is about to be handed to another place: the last chance to set its {@link Session#data}. */
    default void release(Session session) {}

    /** The session is no longer a member here, or was refused. Follows {@link #release}. */
    default void forget(Session session) {}
}
