package citadel.spatial.internal.collision;

import citadel.map.Vec3;
import java.util.Arrays;

/** Where a solid actor has been in the last {@link Obstacles#HISTORY_SECONDS}, with one centre for each slot of time. */
final class ActorTrail {
    private static final int SLOTS_A_SECOND = 20;
    private static final int SLOTS = (int) (Obstacles.HISTORY_SECONDS * SLOTS_A_SECOND);

    private final Vec3[] centres = new Vec3[SLOTS];
    private long newest;

    /** The actor has stood at this centre until now. */
    ActorTrail(Vec3 centre, double now) {
        Arrays.fill(centres, centre);
        newest = slot(now);
    }

    void add(Vec3 centre, double now) {
        Vec3 last = centres[Math.floorMod(newest, SLOTS)];
        long slot = slot(now);
        for (long skipped = Math.max(newest, slot - SLOTS) + 1; skipped < slot; skipped++) {
            centres[Math.floorMod(skipped, SLOTS)] = last;
        }
        centres[Math.floorMod(slot, SLOTS)] = centre;
        newest = slot;
    }

    /** The last centre that the actor had in the slot of a time. */
    Vec3 at(double time) {
        return centres[Math.floorMod(Math.max(newest - SLOTS + 1, Math.min(slot(time), newest)), SLOTS)];
    }

    private static long slot(double time) {
        return (long) Math.floor(time * SLOTS_A_SECOND);
    }
}
