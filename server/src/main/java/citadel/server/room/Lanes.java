package citadel.server.room;

import java.util.concurrent.Executor;

/**
 * Where strands run. Work that is known or likely to be slow has threads of its own, so that however much of it there
 * is, it never stands in the queue in front of a healthy room.
 *
 * @param regular the lobby and healthy rooms
 * @param opening a room's first turn, in which its logic starts up
 * @param overrunning rooms whose logic has lately run out of time
 */
public record Lanes(Executor regular, Executor opening, Executor overrunning) {}
