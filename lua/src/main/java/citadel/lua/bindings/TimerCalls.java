package citadel.lua.bindings;

import citadel.api.Scope;
import citadel.api.Timer;
import citadel.api.runtime.ScriptHost;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.vm.Args;
import citadel.lua.vm.Lua;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The calls for timers, tasks and waiting for a time. Timers and tasks share one series of ids. */
public final class TimerCalls {
    private record Entry(Hook hook, Timer timer) {}

    private final ScriptHost host;
    private final Scope scope;
    private final Waits waits;
    private final ObjLongConsumer<Hook> caller;
    private Map<Long, Entry> byId = new HashMap<>();
    private long lastId;

    /** @param caller calls a timer's function when it is due, and is given the timer's id */
    public TimerCalls(ScriptHost host, Scope scope, Waits waits, ObjLongConsumer<Hook> caller) {
        this.host = host;
        this.scope = scope;
        this.waits = waits;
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
         * Calls a function after each period, and at most once a tick. It is skipped while its last call is still waiting.
         * @param seconds number
         * @param f fun()
         * @return integer id For `cancel`.
         */
        Lua.define(citadel, "every", args -> start(args, "every", true));
        /*lua cancel
         * Ends a timer or a task, even in the middle of a wait. Returns false if it had already ended.
         * @param id integer?
         * @return boolean existed
         */
        Lua.define(citadel, "cancel", args -> LuaValue.valueOf(args.has(1) && cancel(args, args.integer(1))));

        /*lua-topic citadel hooks.md#waiting Waiting */
        /*lua wait
         * Suspends the hook, timer or task until the first tick at or after that time, while the room goes on. Top-level
         * code cannot wait.
         * @param seconds number With 0, it waits for the next tick.
         */
        Lua.define(citadel, "wait", args -> waits.sleep(args, delay(args), LuaValue.NONE));
        /*lua task
         * Calls a function on its own, as soon as the running code has returned or has begun to wait. The task may wait,
         * and its caller does not wait for it.
         * @param f function
         * @param ... any The function's arguments.
         * @return integer id For `cancel`.
         */
        Lua.define(citadel, "task", this::startTask);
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

    public List<Hook> all() {
        return byId.values().stream().map(Entry::hook).toList();
    }

    public void visit(Consumer<LuaValue> visitor) {
        byId.values().forEach(entry -> visitor.accept(entry.hook().function()));
    }

    private LuaValue start(Args args, String name, boolean repeats) {
        Duration delay = delay(args);
        Hook hook = new Hook(name, args.function(2));
        waits.checkSpace();
        long id = ++lastId;
        Runnable task = () -> {
            if (!repeats) {
                byId.remove(id);
            }
            caller.accept(hook, id);
        };
        byId.put(id, new Entry(hook, repeats ? scope.every(delay, task) : scope.after(delay, task)));
        return Lua.integer(id);
    }

    private boolean cancel(Args args, long id) {
        if (waits.isUnfinished(id)) {
            args.prepareToCallLua();
        }
        Entry entry = byId.remove(id);
        boolean wasSet = entry != null && entry.timer().cancel();
        return waits.cancel(args, id) || wasSet;
    }

    private LuaValue startTask(Args args) {
        Hook hook = new Hook("task", args.function(1));
        LuaValue[] arguments = new LuaValue[args.count() - 1];
        Arrays.setAll(arguments, i -> args.get(i + 2));
        waits.startTask(++lastId, hook, arguments);
        return Lua.integer(lastId);
    }

    private static Duration delay(Args args) {
        return Duration.ofNanos(Math.round(args.finite(1) * 1e9));
    }
}
