/**
 * The API for game logic.
 *
 * <p>A {@link citadel.api.Game} makes one {@link citadel.api.RoomLogic} for each {@link citadel.api.Room}. The server
 * calls that logic's hooks, and the logic acts through its room:
 *
 * <pre>{@code
 * final class Chat implements RoomLogic {
 *     private final Room room;
 *
 *     Chat(Room room) {
 *         this.room = room;
 *     }
 *
 *     public void onMessage(Player sender, int kind, byte[] body) {
 *         if (kind == 100) {
 *             room.broadcast(Message.of(100, body), sender);
 *         }
 *     }
 * }
 * }</pre>
 *
 * <h2>Threads</h2>
 *
 * Different rooms run in parallel. One room runs one hook at a time, so its logic needs no locks. "The room's thread"
 * means whichever thread is running that room's hook, timer or task at the moment; it is not always the same thread. A
 * hook must not block. Do slow work on a thread of your own, and come back through {@link
 * citadel.api.Scope#executor()}.
 *
 * <h2>Errors</h2>
 *
 * An exception from a hook is logged once and then counted, and the room goes on. A hook that decides what a client may
 * do refuses when it throws.
 */
@NullMarked
package citadel.api;

import org.jspecify.annotations.NullMarked;
