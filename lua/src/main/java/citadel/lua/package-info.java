/**
 * Game logic in Lua, with one state for each room and one for the lobby. {@link citadel.lua.LuaGame} runs on a server,
 * and {@link citadel.lua.Evaluation} without one. Both use the engine only through {@code citadel.api}.
 */
@NullMarked
package citadel.lua;

import org.jspecify.annotations.NullMarked;
