package citadel.engine.sync;

import citadel.engine.world.WorldActor;
import citadel.map.Vec3;
import citadel.spatial.movement.MoveVerdict;
import java.util.ArrayList;
import java.util.List;

/** A room's latest refused moves. A player who keeps pushing at a wall takes one entry, and displaces no others. */
final class RefusedMoves {
    /** When there are more than this, the oldest is dropped. */
    private static final int KEPT = 32;

    private final List<RefusedMove> oldestFirst = new ArrayList<>();

    void add(WorldActor avatar, Vec3 wanted, MoveVerdict verdict, double now) {
        Vec3 feet = avatar.feet();
        long count = 1;
        for (int i = oldestFirst.size() - 1; i >= 0; i--) {
            RefusedMove old = oldestFirst.get(i);
            if (old.player() == avatar.owner()
                    && old.verdict() == verdict
                    && old.from().distanceTo(feet) <= 2 * avatar.radius()) {
                count += oldestFirst.remove(i).count();
                break;
            }
        }
        if (oldestFirst.size() == KEPT) {
            oldestFirst.remove(0);
        }
        Vec3 to = wanted.plus(feet.minus(avatar.position()));
        oldestFirst.add(new RefusedMove(avatar.owner(), verdict, feet, to, count, now));
    }

    List<RefusedMove> copy() {
        return List.copyOf(oldestFirst);
    }
}
