/**
 * A sandboxed Lua machine that knows nothing of rooms or maps.
 *
 * <p>A {@link LuaProgram} is compiled once and run by any number of {@link LuaState}s. Hosts make values and functions
 * with {@link Lua}, read arguments through {@link Args}, and carry data between states with {@link PlainValues}.
 *
 * <p>Functions are compiled to JVM code, as docs/internals/lua-machine.md describes. LuaJ supplies only the value
 * classes. Its conversions ({@code valueOf(String)}, {@code tojstring}, {@code
 * checkint}) garble or truncate: use those of {@link Lua} and {@link Args}.
 */
@NullMarked
package citadel.lua.vm;

import org.jspecify.annotations.NullMarked;
