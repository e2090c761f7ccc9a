/**
 * The lobby, the rooms, and the way a connection moves between them. Nothing here knows of sockets or Lua.
 *
 * <p>The lobby and each room is a {@code Place} whose state is touched only from its own {@code Strand}. A
 * {@code Session} is worked on by one place at a time and is handed from one to the next, with its unread frames, so
 * they keep their order across a join.
 */
@NullMarked
package citadel.engine.room;

import org.jspecify.annotations.NullMarked;
