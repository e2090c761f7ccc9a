package citadel.engine.scheduler;

import java.util.concurrent.Executor;

/**
 * Where strands run. A hook cannot be interrupted, so work that is known or likely to hold a thread for long has threads
 * of its own. However much of it there is, the operating system then still gives a healthy room its turn.
 *
 * @param regular the lobby and healthy rooms
 * @param opening a room's first turn, in which its logic starts up
 * @param heavy rooms that have lately taken a long turn, though within their deadlines
 * @param overrunning rooms whose logic has lately run out of time
 */
public record RoomLanes(Executor regular, Executor opening, Executor heavy, Executor overrunning) {}
