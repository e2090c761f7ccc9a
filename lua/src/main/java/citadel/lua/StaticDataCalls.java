package citadel.lua;

import citadel.lua.vm.DataFormat;
import citadel.lua.vm.Lua;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.luaj.vm2.LuaTable;

/** The {@code static_data} table. */
final class StaticDataCalls {
    private StaticDataCalls() {}

    static void install(LuaTable citadel, Supplier<DataFiles> files, BooleanSupplier atTopLevel) {
        LuaTable table = Lua.table();
        for (DataFormat format : DataFormat.values()) {
            String name = format.name().toLowerCase(Locale.ROOT);
            Lua.define(table, "load_" + name, args -> {
                String path = args.text(1);
                return format.decode(files.get().get(path, "." + name, atTopLevel.getAsBoolean()), path, args);
            });
        }
        citadel.rawset(Lua.string("static_data"), table);
    }
}
