/** The actors of one room, and what moves them. Nothing here knows of Lua, sockets or sessions. */
@NullMarked
package citadel.engine.world;

import org.jspecify.annotations.NullMarked;
