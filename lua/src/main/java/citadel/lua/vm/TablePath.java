package citadel.lua.vm;

import static org.luaj.vm2.LuaValue.NIL;

import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Where a walk through nested tables has got to. It refuses cycles and great depth, and names the place in errors. */
final class TablePath {
    private static final int MAX_SHOWN_CHARS = 120;

    private final String verb;
    private final int maxDepth;
    private final List<LuaTable> tables = new ArrayList<>();
    private final List<LuaValue> keys = new ArrayList<>();

    /** @param verb how messages begin, such as "cannot copy" */
    TablePath(String verb, int maxDepth) {
        this.verb = verb;
        this.maxDepth = maxDepth;
    }

    void enter(LuaTable table) {
        if (tables.contains(table)) {
            throw error("a table that contains itself", "remove the cycle");
        }
        if (tables.size() == maxDepth) {
            throw new ScriptError(verb + " tables nested more than " + maxDepth + " deep");
        }
        tables.add(table);
        keys.add(NIL);
    }

    /** Moves to a key of the innermost table. */
    void at(LuaValue key) {
        keys.set(keys.size() - 1, key);
    }

    void leave() {
        tables.remove(tables.size() - 1);
        keys.remove(keys.size() - 1);
    }

    ScriptError error(String what, String remedy) {
        StringBuilder place = new StringBuilder();
        for (LuaValue key : keys) {
            if (key instanceof LuaString && place.length() <= MAX_SHOWN_CHARS) {
                place.append(place.length() == 0 ? "" : ".").append(Lua.text(key));
            } else if (key instanceof LuaNumber || key.isboolean()) {
                place.append('[').append(Lua.text(key)).append(']');
            }
        }
        if (place.length() > MAX_SHOWN_CHARS) {
            place.replace(MAX_SHOWN_CHARS, place.length(), "...");
        }
        return new ScriptError(verb + " " + what + (place.length() == 0 ? "" : " at '" + place + "'") + ": " + remedy);
    }
}
