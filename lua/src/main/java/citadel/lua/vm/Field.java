package citadel.lua.vm;

import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * One place in a script that uses a constant string as a key. It remembers at which entry it last found the key, since
 * tables that were built alike have it at the same one. All states share it, without locks: the hint is only a guess.
 */
@SuppressWarnings("ReferenceEquality") // The machine compares its values by identity.
final class Field {
    /** A place that sees many kinds of table stops learning, or threads would keep writing to the same memory. */
    private static final int MAX_CORRECTIONS = 1000;

    final LuaValue key;
    int hint;
    private int corrections;

    Field(LuaValue key) {
        this.key = Names.intern(key);
    }

    /** The entry of the key in a table, or -1. */
    int findIn(Table table) {
        int guess = hint;
        if (guess < table.entries.length && table.entries[guess] == key) {
            return guess;
        }
        int entry = table.findString((LuaString) key);
        if (entry >= 0) {
            // An equal string takes the key's place, so that the next look-up succeeds by identity.
            if (table.entries[entry] != key) {
                table.entries[entry] = key;
            }
            if (entry != guess && corrections < MAX_CORRECTIONS) {
                corrections++;
                hint = entry;
            }
        }
        return entry;
    }
}
