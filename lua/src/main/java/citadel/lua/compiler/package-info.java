/**
 * Parses Lua 5.4 source into instructions for a register machine, in one pass. It runs nothing, and knows nothing of the
 * JVM code that {@code citadel.lua.vm} makes of the instructions. Start at {@link citadel.lua.compiler.Chunk}.
 *
 * <p>Source text, names and messages are Java strings with one character for each byte.
 */
@NullMarked
package citadel.lua.compiler;

import org.jspecify.annotations.NullMarked;
