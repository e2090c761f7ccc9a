package citadel.lua.bindings;

import citadel.api.Scope;
import citadel.api.Timer;
import citadel.api.runtime.ScriptHost;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import citadel.lua.vm.ScriptError;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code after}, {@code every} and {@code cancel}, which give the room's timers ids that a script can hold. */
public final class TimerCalls {
    private record Entry(Hook hook, Timer timer) {}

    private final ScriptHost host;
    private final Scope scope;
    private final Consumer<Hook> caller;
    private Map<Long, Entry> byId = new HashMap<>();
    private long lastId;

    /** @param caller calls a timer's function when it is due */
    public TimerCalls(ScriptHost host, Scope scope, Consumer<Hook> caller) {
        this.host = host;
        this.scope = scope;
        this.caller = caller;
    }

    public void install(LuaTable citadel) {
        /*lua-topic citadel hooks.md#timers Timers */
        /*lua after
         * Calls a function once, at the first tick at or after that time.
         * @param seconds number
         * @param f fun()
         * @return integer id For `cancel`.
         */
        Lua.define(citadel, "after", args -> start(args, "after", false));
        /*lua every
         * Calls a function after each period, and at most once a tick.
         * @param seconds number
         * @param f fun()
         * @return integer id For `cancel`.
         */
        Lua.define(citadel, "every", args -> start(args, "every", true));
        /*lua cancel
         * Ends a timer, and returns whether it was still set.
         * @param id integer?
         * @return boolean was_set
         */
        Lua.define(citadel, "cancel", args -> LuaValue.valueOf(args.has(1) && cancel(args.integer(1))));
    }

    /** Ids go up, so this tells the timers set so far from later ones. */
    public long lastId() {
        return lastId;
    }

    public int count() {
        return byId.size();
    }

    public boolean hasAnyAfter(long id) {
        return byId.keySet().stream().anyMatch(other -> other > id);
    }

    /** Removes them all, and returns what puts them back in place of any new ones. */
    public Runnable setAside() {
        Runnable putBack = host.setTimersAside(scope);
        Map<Long, Entry> old = byId;
        byId = new HashMap<>();
        return () -> {
            putBack.run();
            byId = old;
        };
    }

    public void visit(Consumer<LuaValue> visitor) {
        byId.values().forEach(entry -> visitor.accept(entry.hook().function()));
    }

    private LuaValue start(Args args, String name, boolean repeats) {
        Duration delay = Duration.ofNanos(Math.round(args.finite(1) * 1e9));
        Hook hook = new Hook(name, args.function(2));
        if (byId.size() == Scope.MAX_TIMERS) {
            throw new ScriptError("a state may have " + Scope.MAX_TIMERS + " timers; cancel those it no longer needs");
        }
        long id = ++lastId;
        Runnable task = () -> {
            if (!repeats) {
                byId.remove(id);
            }
            caller.accept(hook);
        };
        byId.put(id, new Entry(hook, repeats ? scope.every(delay, task) : scope.after(delay, task)));
        return Lua.integer(id);
    }

    private boolean cancel(long id) {
        Entry entry = byId.remove(id);
        return entry != null && entry.timer().cancel();
    }
}
