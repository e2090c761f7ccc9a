package citadel.cluster.forward;

import citadel.api.RoomSpec;
import citadel.cluster.registry.NameLookup.Reservation;
import citadel.engine.session.JoinRequest;
import citadel.engine.session.Session;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One join, through all its tries. Only the task that holds the session uses it. */
final class JoinAttempt {
    final Session session;
    final JoinRequest request;
    /** The ids of the nodes that did not take the new room. */
    final Set<String> excludedNodes = new HashSet<>();

    /** When the join began. It is moved on by the time that the game's hooks wait, which is no sign of a lost node. */
    long startNanos;

    int retries;
    /** Kept from try to try, so that the logic is asked and the quota is charged only once. */
    @Nullable
    RoomSpec spec;
    /** Set while this try has reserved the name. */
    @Nullable
    Reservation reservation;

    JoinAttempt(Session session, JoinRequest request, long startNanos) {
        this.session = session;
        this.request = request;
        this.startNanos = startNanos;
    }

    /** Frees the name, unless a node has claimed it. */
    void cancelReservation() {
        if (reservation != null) {
            reservation.cancel();
            reservation = null;
        }
    }
}
