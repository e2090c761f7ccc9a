package citadel.engine.sync;

import citadel.engine.room.Session;
import citadel.engine.wire.SyncRequest.Announce;
import org.jspecify.annotations.Nullable;

/** What follows a connection from room to room. It belongs to the place where the connection lives. */
final class Client {
    /** An avatar that was announced in the lobby, on its way into a room. */
    record Carried(int id, Announce presence) {
        /** For one that the lobby had no space for. */
        static final int NO_ID = 0;
    }

    /** Null until the client subscribes. */
    @Nullable
    SnapshotStream stream;

    /** Stands for the stream of a subscriber that has come from another node, until it is on a stage. */
    @Nullable
    Bookmark arrivesAt;

    @Nullable
    Carried carried;

    /** Each avatar has a new one, by which a client that starts its count of inputs again can be told from one that goes on. */
    int lastEpoch;

    /** Null unless the client has subscribed. */
    @Nullable
    Bookmark bookmark() {
        return stream != null ? stream.bookmark() : arrivesAt;
    }

    static Client of(Session session) {
        if (session.syncState() instanceof Client client) {
            return client;
        }
        Client client = new Client();
        session.setSyncState(client);
        return client;
    }
}
