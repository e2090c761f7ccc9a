package citadel.engine.room;

import citadel.engine.session.Session;
import citadel.spatial.rate.TokenBucket;
import org.jspecify.annotations.Nullable;

/** Counts the rooms that one session has created. They may outlive the session. Use it only on the lobby's strand. */
public final class RoomQuota {
    static final Session.Attribute<RoomQuota> KEY = new Session.Attribute<>(RoomQuota.class);

    final TokenBucket creations;
    private int openRooms;

    RoomQuota(TokenBucket creations) {
        this.creations = creations;
    }

    /** Returns null if the session has never asked this node to create a room. */
    public static @Nullable RoomQuota of(Session session) {
        return session.get(KEY);
    }

    public int openRooms() {
        return openRooms;
    }

    public void roomOpened() {
        openRooms++;
    }

    public void roomClosed() {
        openRooms--;
    }
}
