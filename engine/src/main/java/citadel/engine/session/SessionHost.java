package citadel.engine.session;

import java.nio.ByteBuffer;

/**
 * Does for a session what its room cannot do alone. Normally that is this server. If another node of a cluster has
 * forwarded the session here, the host passes the work back to that node.
 *
 * <p>Every method may be called from any thread. One that is given a session takes over the caller's hold on it,
 * unless it says otherwise.
 */
public interface SessionHost {
    /** The owner of the session once it has left its room. */
    SessionOwner ownerOutsideRooms();

    /** Finds or creates the room that the session asks for. */
    void join(Session session, JoinRequest request);

    /** Sends the client {@code rejected}. The refusal has already been counted. */
    void reject(Session session, JoinRequest request, String reason);

    /** Answers one of the server's own RPCs, whose names start with {@code citadel.}. */
    void callBuiltIn(Session session, long requestId, String method, ByteBuffer payload);

    /** Has the session's own node carry out a transfer. The caller need not hold the session. */
    void transfer(Session session, Transfer transfer);

    /** Has the session's own node {@linkplain Session#hangUp hang up}. The caller need not hold the session. */
    void disconnect(Session session, String reason);

    /** Whether the host wants the session once its inbox is empty. While this is true, no frames are added. */
    default boolean awaitsEmptyInbox() {
        return false;
    }

    /** Takes the session after {@link #awaitsEmptyInbox} was true and the room has read every frame. */
    default void onEmptyInbox(Session session) {
        session.returnToOwner();
    }
}
