package citadel.engine.world;

import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One actor's progress around a loop of waypoints. One that it cannot reach is skipped until the next round. */
final class Patrol {
    /** The least pause after getting nowhere, in seconds, so that a closed door does not cost a search each step. */
    static final double RETRY = 1;

    final List<Vec3> waypoints;
    /** The seconds to wait at each waypoint. */
    double wait;
    /** The seconds until it sets off again. */
    double pause;

    private final BitSet failing = new BitSet();
    private int next;
    private @Nullable Vec3 lastReached;

    Patrol(List<Vec3> waypoints) {
        this.waypoints = List.copyOf(waypoints);
    }

    Vec3 goal() {
        return waypoints.get(next);
    }

    void resume() {
        lastReached = null;
    }

    /** Turns to the next waypoint. Returns false if the event at this one is a repeat, and should not be reported. */
    boolean moveOn(CrowdEvent event) {
        boolean isNew;
        if (event == CrowdEvent.ARRIVED) {
            isNew = !goal().equals(lastReached);
            pause = isNew ? wait : Math.max(wait, RETRY);
            lastReached = goal();
        } else {
            isNew = !failing.get(next);
            pause = RETRY;
        }
        failing.set(next, event != CrowdEvent.ARRIVED);
        next = (next + 1) % waypoints.size();
        return isNew;
    }
}
