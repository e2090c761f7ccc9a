/**
 * Runs many rooms on a few threads. Each room has a {@link citadel.engine.scheduler.Strand}, which runs its tasks one at
 * a time in short turns. The turns run on one of four {@link citadel.engine.scheduler.RoomLanes}, so that slow rooms do not
 * delay healthy ones. Nothing here knows what a room or a session is.
 */
@NullMarked
package citadel.engine.scheduler;

import org.jspecify.annotations.NullMarked;
