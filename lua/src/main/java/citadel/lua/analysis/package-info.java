/**
 * Finds the variables that a script changes in the lobby and reads in rooms, which have their own copies. It runs no Lua
 * code: it follows each hook's instructions by abstract interpretation, starting from the real tables and closures that the
 * top-level code has left. Where it cannot tell what a value is, it misses a finding and does not guess. Start at {@link
 * citadel.lua.analysis.LobbyWrites}.
 */
@NullMarked
package citadel.lua.analysis;

import org.jspecify.annotations.NullMarked;
