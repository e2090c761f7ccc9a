package citadel.lua;

import citadel.engine.query.CostRules;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.map.GameMap;
import citadel.spatial.nav.Costs;
import java.util.HashMap;
import java.util.Map;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The {@code costs} option as scripts write it: {@code {Mud = 4, Lava = false}}. */
final class CostTables {
    private CostTables() {}

    /** Reads an option, which may be nil, of the argument at {@code position}. */
    static Costs read(LuaValue option, GameMap map, Args args, int position) {
        if (option.isnil()) {
            return Costs.OF_THE_MAP;
        }
        if (!(option instanceof LuaTable table)) {
            throw args.error(position, "costs must be a table such as {Mud = 4}");
        }
        Map<String, Double> costs = new HashMap<>();
        for (LuaValue key = table.next(LuaValue.NIL).arg1();
                !key.isnil();
                key = table.next(key).arg1()) {
            String surface = Lua.text(key);
            LuaValue value = table.rawget(key);
            double cost = Lua.isNumber(value) ? value.todouble() : value.raweq(LuaValue.FALSE) ? Costs.FORBIDDEN : 0;
            String problem = CostRules.problem(map, surface, cost);
            if (problem != null) {
                throw args.error(position, problem);
            }
            costs.put(surface, cost);
        }
        return new Costs(costs);
    }
}
