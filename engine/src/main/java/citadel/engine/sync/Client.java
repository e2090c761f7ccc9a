package citadel.engine.sync;

import citadel.engine.session.Session;
import citadel.engine.wire.SyncRequest.Announce;
import org.jspecify.annotations.Nullable;

/** What follows a connection from room to room. It belongs to the place where the connection lives. */
public final class Client {
    public static final Session.Attribute<Client> KEY = new Session.Attribute<>(Client.class);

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
        Client client = session.get(KEY);
        return client != null ? client : session.set(KEY, new Client());
    }
}
