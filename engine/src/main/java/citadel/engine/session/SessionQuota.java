package citadel.engine.session;

import citadel.spatial.rate.TokenBucket;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** What one session has used of the limits per connection. The rooms that it has created keep this after it has ended. */
public final class SessionQuota {
    /** The rooms that the session has created and that have not ended. Used only on the lobby's strand. */
    public int openRooms;

    private final Map<String, TokenBucket> ratesByAction = new HashMap<>(4);

    /** Counts one use of an action, unless the session is over its rate. Only the task that holds the session calls it. */
    public boolean take(String action, int times, Duration period, long nowNanos) {
        return ratesByAction
                .computeIfAbsent(action, first -> TokenBucket.perPeriod(times, period, nowNanos))
                .take(1, nowNanos);
    }
}
