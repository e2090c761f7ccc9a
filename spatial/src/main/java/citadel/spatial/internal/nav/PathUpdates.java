package citadel.spatial.internal.nav;

import citadel.spatial.collision.Obstacle;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Decides when navigators are told that an obstacle has moved. Cutting the navmesh again at each step would be too
 * costly, so they hear of all moving obstacles together, a few times a second. For one room's thread.
 */
public final class PathUpdates {
    /** How many times a second paths catch up with obstacles that keep moving. */
    public static final int PER_SECOND = 4;

    private final RoomChanges changes;
    private final double radius;
    /** The obstacles that have moved lately, each in the pose that navigators were last told of. */
    private final Map<Long, Obstacle> told = new LinkedHashMap<>();

    /** Those among them that have moved since. */
    private final Set<Long> untold = new HashSet<>();

    private long period;

    /** @param radius the default agent's */
    public PathUpdates(RoomChanges changes, double radius) {
        this.changes = changes;
        this.radius = radius;
    }

    /** A move that is made at once counts at once, unless it is one of a run of small ones. */
    public void jumped(long id, Obstacle pose) {
        changes.setPose(id, pose);
        Obstacle known = told.get(id);
        if (known == null || farthestMove(known, pose) > radius) {
            tell(id, pose);
        } else {
            untold.add(id);
        }
    }

    /** The end of a smooth move counts at once. */
    public void glided(long id, Obstacle pose, boolean ended) {
        Obstacle old = changes.obstacles.get(id);
        if (old != null && !old.equals(pose)) {
            changes.setPose(id, pose);
            told.putIfAbsent(id, old);
            untold.add(id);
            if (ended) {
                tell(id, pose);
            }
        }
    }

    /** The time is in seconds. */
    public void advanceTo(double time) {
        long now = (long) (time * PER_SECOND);
        if (now == period) {
            return;
        }
        period = now;
        told.entrySet().removeIf(entry -> {
            Obstacle pose = changes.obstacles.get(entry.getKey());
            if (pose == null || !untold.remove(entry.getKey())) {
                return true;
            }
            entry.setValue(pose);
            changes.noteMove(entry.getKey());
            return false;
        });
    }

    public void removed(long id) {
        told.remove(id);
        untold.remove(id);
    }

    /** Whether {@link #advanceTo} has nothing left to do. */
    public boolean isIdle() {
        return told.isEmpty();
    }

    private void tell(long id, Obstacle pose) {
        told.put(id, pose);
        untold.remove(id);
        changes.noteMove(id);
    }

    private static double farthestMove(Obstacle from, Obstacle to) {
        double corner = from instanceof Obstacle.Box ? from.reach() : 0;
        return from.center().distanceTo(to.center()) + corner * Math.abs(to.yaw() - from.yaw());
    }
}
