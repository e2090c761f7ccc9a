/** The {@code citadel} Lua API: one state for each room, and one for the lobby. */
@NullMarked
package citadel.server.script;

import org.jspecify.annotations.NullMarked;
