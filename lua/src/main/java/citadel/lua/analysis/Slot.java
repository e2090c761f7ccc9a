package citadel.lua.analysis;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;

/**
 * A place that outlives a hook: an upvalue, a named field, or all the numbered and computed keys of a table together.
 *
 * @param owner an upvalue's identity, a real table, or the slot in which the table may be by then
 * @param field null unless it is a named field
 */
record Slot(Object owner, @Nullable LuaString field) {}
