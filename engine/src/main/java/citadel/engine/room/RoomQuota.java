package citadel.engine.room;

import citadel.spatial.rate.TokenBucket;
import java.time.Duration;

/** What one session has created. Its rooms keep it, since they may outlive the session. For the lobby's strand. */
final class RoomQuota {
    final TokenBucket creations;
    int openRooms;

    RoomQuota(int roomsPerMinute, long nowNanos) {
        creations = TokenBucket.perPeriod(roomsPerMinute, Duration.ofMinutes(1), nowNanos);
    }
}
