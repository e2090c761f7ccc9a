package citadel.engine.room;

import citadel.engine.settings.Subnet;
import org.jspecify.annotations.Nullable;

/** The transport's end of a connection. Every method may be called from any thread, and none blocks. */
public interface ClientLink {
    /**
     * Queues an encoded frame, which must not change afterwards. Does nothing once the connection is closing.
     *
     * @param reliable false lets the transport skip the frame for a client that has fallen behind
     */
    void send(byte[] frame, boolean reliable);

    /** What the client counts against in the limits per address, or null if it is exempt. */
    default @Nullable Subnet address() {
        return null;
    }

    /** Says that the session's inbox, which may have been {@linkplain Session#isFull full}, has space again. */
    void resumeReading();

    /** Sends what is queued and hangs up. The transport then calls {@link Session#linkEnded}. */
    void close(String reason);

    /** As {@link #close}, for a connection that a session has left or will not take. It is let go with no wait for the client. */
    default void dismiss(String reason) {
        close(reason);
    }

    /** As {@link #close}, but so that the client tries to resume. */
    default void drop(String reason) {
        close(reason);
    }
}
