package citadel.engine.room;

import citadel.api.PlainValue;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks a session's {@link SessionState} at one end of a passage, for whoever has the session in hand. */
final class SessionStateCodec {
    private final Session session;
    /** The data that the other end has, which may be a megabyte and need not be sent again. */
    private @Nullable PlainValue shared;

    SessionStateCodec(Session session) {
        this.session = session;
    }

    /** For a session that has only applied to the room. */
    SessionState packData() {
        return new SessionState(changedData(), null, null);
    }

    /** For a session that stays on its stage. */
    SessionState packLight() {
        return new SessionState(changedData(), null, session.swapUnreported(null));
    }

    SessionState packAll() {
        return new SessionState(changedData(), session.syncState(), session.swapUnreported(null));
    }

    void unpack(SessionState luggage) {
        if (luggage.data() != null) {
            shared = luggage.data();
            session.replaceData(shared);
        }
        if (luggage.syncState() != null) {
            session.setSyncState(luggage.syncState());
        }
        if (luggage.unreported() != null) {
            session.swapUnreported(luggage.unreported());
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing contents could cost more than sending them.
    private @Nullable PlainValue changedData() {
        PlainValue before = shared;
        shared = session.dataOrNull();
        return shared == before ? null : shared;
    }
}
