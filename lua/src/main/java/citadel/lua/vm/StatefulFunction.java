package citadel.lua.vm;

import java.util.List;
import org.luaj.vm2.LuaValue;

/** A library function that holds Lua values, as the result of {@code gmatch} does. They count as the state's memory. */
interface StatefulFunction extends HostFunction {
    List<LuaValue> held();
}
