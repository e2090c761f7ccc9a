/**
 * The lobby, the rooms, and the joins that move a session between them. Nothing here knows of sockets, Lua or Redis.
 *
 * <p>Start reading at {@link citadel.engine.room.RoomManager}. {@link citadel.engine.room.JoinRefusal} lists where a join
 * can be refused, and docs/internals/rooms.md describes the threads and the steps of a join.
 */
@NullMarked
package citadel.engine.room;

import org.jspecify.annotations.NullMarked;
