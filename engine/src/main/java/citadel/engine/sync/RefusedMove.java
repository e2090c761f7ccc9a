package citadel.engine.sync;

import citadel.map.Vec3;
import citadel.spatial.movement.MoveVerdict;

/**
 * The last of a run of moves that were refused to one player, at one place and for one reason.
 *
 * @param from where the avatar's feet were
 * @param to where they were meant to go
 * @param count the number of moves in the run
 * @param atSeconds on the clock of {@link Replication#now}
 */
public record RefusedMove(long player, MoveVerdict verdict, Vec3 from, Vec3 to, long count, double atSeconds) {}
