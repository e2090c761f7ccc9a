package citadel.lua;

import citadel.engine.maps.LoadedMap;
import citadel.engine.world.MarkerIndex;
import citadel.engine.world.VolumeWatch;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code markers}, and the two hooks for marker volumes. */
final class MarkerCalls {
    private static final List<String> FILTER_FIELDS = List.of("name", "type");

    private final ScriptState state;
    private final WorldHook onEnter;
    private final WorldHook onExit;
    private boolean watching;

    private MarkerCalls(LuaTable citadel, ScriptState state) {
        this.state = state;
        onEnter = new WorldHook(state, citadel, "on_volume_enter", this::watch);
        onExit = new WorldHook(state, citadel, "on_volume_exit", this::watch);
    }

    static void install(LuaTable citadel, ScriptState state) {
        Lua.define(citadel, "markers", new MarkerCalls(citadel, state)::find);
    }

    private Varargs find(Args args) {
        boolean named = args.isString(1);
        int at = named ? 2 : 1;
        Fields filter = Fields.optional(args, at, FILTER_FIELDS);
        String name = filter == null ? null : filter.text("name");
        String type = filter == null ? null : filter.text("type");
        MarkerIndex index = indexOf(named ? state.maps.find(args.text(1)) : state.roomMap());
        if (index == null) {
            // The same top-level code runs in the lobby, where a loop over no markers is what is wanted.
            return named ? LuaValue.varargsOf(LuaValue.NIL, MapQueries.UNKNOWN_MAP) : Lua.table();
        }
        return Lua.list(index.find(name, type).stream().map(MapTables::marker).toArray(LuaValue[]::new));
    }

    /** Put off until a hook wants it, so that other rooms' moves cost nothing. */
    private void watch() {
        MarkerIndex index = indexOf(state.roomMap());
        if (index != null && !watching) {
            watching = true;
            VolumeWatch.start(state.world(), index, (actor, volume, entered) -> {
                WorldHook hook = entered ? onEnter : onExit;
                if (hook.isSet()) {
                    hook.call(Lua.integer(actor.id()), MapTables.marker(volume));
                }
            });
        }
    }

    private static @Nullable MarkerIndex indexOf(@Nullable LoadedMap map) {
        return map == null ? null : map.markers();
    }
}
