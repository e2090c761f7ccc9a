package citadel.engine.session;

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

    /** The address that the limits per address apply to, or null if the client is exempt. */
    default @Nullable Subnet address() {
        return null;
    }

    /** Whether there is no connection behind this link now, but the client may still resume. */
    default boolean isSuspended() {
        return false;
    }

    /** Whether so many frames wait for the client that a new one would be stale when it arrives. */
    default boolean isCongested() {
        return false;
    }

    /** Says that the session's inbox, which may have been {@linkplain Session#isFull full}, has space again. */
    void resumeReading();

    /** Sends what is queued and closes the connection. The transport then calls {@link Session#linkEnded}. */
    void close(String reason);

    /** As {@link #close}, but first tells the client that its login has failed. */
    default void refuseLogin(String reason) {
        close(reason);
    }

    /** As {@link #close}, but does not wait for the client. It is for a connection that was replaced or failed to resume. */
    default void dismiss(String reason) {
        close(reason);
    }

    /** As {@link #close}, but tells the client to try to resume. */
    default void drop(String reason) {
        close(reason);
    }
}
