package citadel.lua.vm;

import java.util.ArrayList;
import java.util.List;
import org.luaj.vm2.LuaValue;

/** A set of library functions and constants. Each state gets a table of its own with them in it. */
final class Library {
    private final String prefix;
    private final List<LuaValue> namesAndValues = new ArrayList<>();

    /** @param name that of its table, or nothing for the globals */
    Library(String name) {
        prefix = name.isEmpty() ? "" : name + ".";
    }

    /** A library function counts its own work, so a call as such is one step. */
    static Builtin function(String name, HostFunction body) {
        return new Builtin(name, body, 1);
    }

    Library with(String name, HostFunction body) {
        return constant(name, function(prefix + name, body));
    }

    Library with(Builtin function) {
        return constant(function.name().substring(prefix.length()), function);
    }

    Library constant(String name, LuaValue value) {
        namesAndValues.add(Names.intern(Lua.string(name)));
        namesAndValues.add(value);
        return this;
    }

    Table open() {
        Table table = new Table(0, namesAndValues.size() / 2);
        copyInto(table);
        return table;
    }

    void copyInto(Table table) {
        for (int i = 0; i < namesAndValues.size(); i += 2) {
            table.rawset(namesAndValues.get(i), namesAndValues.get(i + 1));
        }
    }
}
