/**
 * The world's calls and hooks in the {@code citadel} table. They turn Lua values into calls of {@code citadel.api}, which
 * checks ranges and limits. The comments that begin with {@code lua} are the source of the editor annotations and of the
 * Lua reference; docs/reference/editor.md describes their form.
 */
@NullMarked
package citadel.lua.bindings;

import org.jspecify.annotations.NullMarked;
