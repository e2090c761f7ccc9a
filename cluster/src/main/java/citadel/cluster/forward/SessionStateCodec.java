package citadel.cluster.forward;

import citadel.api.PlainValue;
import citadel.engine.session.Session;
import citadel.engine.sync.ClientSyncState;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks a session's {@link SessionState} at one end of a channel, for the task that holds the session. */
final class SessionStateCodec {
    private final Session session;
    /** The data that the other end already has. It can be a megabyte, so it is sent only when it has changed. */
    private @Nullable PlainValue shared;

    SessionStateCodec(Session session) {
        this.session = session;
    }

    /** Packs the game data only, for a session that has not entered the room. */
    SessionState packData() {
        return new SessionState(changedData(), null, null);
    }

    /** Packs what can change while the session stays in the room's world. */
    SessionState packForMember() {
        return new SessionState(changedData(), null, session.swapUnreported(null));
    }

    /** Packs everything, for a session that is between two worlds. */
    SessionState packAll() {
        return new SessionState(changedData(), (ClientSyncState) session.syncState(), session.swapUnreported(null));
    }

    void unpack(SessionState state) {
        if (state.data() != null) {
            shared = state.data();
            session.replaceData(shared);
        }
        if (state.syncState() != null) {
            session.setSyncState(state.syncState());
        }
        if (state.unreported() != null) {
            session.swapUnreported(state.unreported());
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing contents could cost more than sending them.
    private @Nullable PlainValue changedData() {
        PlainValue before = shared;
        shared = session.dataOrNull();
        return shared == before ? null : shared;
    }
}
