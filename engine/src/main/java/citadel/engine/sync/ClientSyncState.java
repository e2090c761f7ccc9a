package citadel.engine.sync;

import citadel.engine.session.Session;
import citadel.engine.wire.SyncRequest.Announce;
import org.jspecify.annotations.Nullable;

/** The replication state that follows a session from room to room. It belongs to the session's current room. */
public final class ClientSyncState implements Session.SyncState {

    /** An avatar that was announced in the lobby, and is on its way into a room. */
    record Carried(int id, Announce presence) {
        /** The id of an avatar that the lobby had no space for. */
        static final int NO_ID = 0;
    }

    /** Null until the client subscribes. */
    @Nullable
    SnapshotStream stream;

    /** Where the stream of a subscriber from another node must continue. It is set until it enters a world. */
    SnapshotStream.@Nullable Position transferredPosition;

    @Nullable
    Carried carried;

    /** The newest avatar's epoch. Each gets a new one, which shows whether the client restarted its input numbers. */
    int lastEpoch;

    /** How far its stream has got, or null unless the client has subscribed. */
    SnapshotStream.@Nullable Position streamPosition() {
        return stream != null ? stream.streamPosition() : transferredPosition;
    }

    static ClientSyncState of(Session session) {
        if (session.syncState() instanceof ClientSyncState known) {
            return known;
        }
        ClientSyncState first = new ClientSyncState();
        session.setSyncState(first);
        return first;
    }
}
