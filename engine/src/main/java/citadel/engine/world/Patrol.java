package citadel.engine.world;

import citadel.map.Vec3;
import citadel.spatial.movement.CrowdEvent;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One actor's place in a loop of waypoints. A waypoint that it cannot get to is skipped, and tried again next round. */
final class Patrol {
    /** In seconds: the least pause after getting nowhere, so that a closed door costs no search in every step. */
    static final double RETRY = 1;

    final List<Vec3> waypoints;
    /** In seconds, at each waypoint. */
    double wait;
    /** In seconds, until it sets off again. */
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

    /** Turns to the next waypoint, and returns whether what happened at this one is news. */
    boolean moveOn(CrowdEvent event) {
        boolean isNews;
        if (event == CrowdEvent.ARRIVED) {
            isNews = !goal().equals(lastReached);
            pause = isNews ? wait : Math.max(wait, RETRY);
            lastReached = goal();
        } else {
            isNews = !failing.get(next);
            pause = RETRY;
        }
        failing.set(next, event != CrowdEvent.ARRIVED);
        next = (next + 1) % waypoints.size();
        return isNews;
    }
}
