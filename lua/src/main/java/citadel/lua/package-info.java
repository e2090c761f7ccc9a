/** The {@code citadel} Lua API: one state for each room, and one for the lobby. */
@NullMarked
package citadel.lua;

import org.jspecify.annotations.NullMarked;
