package citadel.lua;

import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.World;
import citadel.engine.maps.LoadedMap;
import citadel.engine.room.GameFault;
import citadel.engine.room.Scope;
import citadel.engine.room.Session;
import citadel.engine.sim.Simulation;
import citadel.lua.bindings.WorldBindings;
import citadel.lua.vm.Budget;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.slf4j.event.Level;
import org.slf4j.spi.LoggingEventBuilder;

/** One Lua state with its {@code citadel} table, and the one way in which its hooks are called. Not thread-safe. */
final class ScriptState implements WorldBindings.Host {
    /** The field of {@code citadel} that outlives a reload. */
    static final LuaString KEPT = Lua.string("state");

    static final String TOP_LEVEL = "top-level";

    private static final int FAULTS_KEPT = 8;
    /** The Java objects of an empty room and its state. */
    private static final long BASE_BYTES = 16 << 10;
    /** Those of a hook, a timer or a callback. */
    private static final long HANDLER_BYTES = 192;

    private static final LuaString SENDER = Lua.string("sender");
    private static final LuaString ROOM_ID = Lua.string("room_id");
    private static final LuaString USER_ID = Lua.string("user_id");
    private static final LuaString DATA = Lua.string("data");

    /** Whom a hook's broadcasts reach. */
    private enum Audience {
        ALL,
        ALL_BUT_SENDER,
        NOBODY
    }

    final Hooks hooks = new Hooks();
    final ConnectionData connectionData;
    final Timing timing;
    final Simulation simulation;
    final RecentFaults recentFaults = new RecentFaults(FAULTS_KEPT);
    ScriptVersion version;

    private final Environment environment;
    private final Scope scope;
    private final long roomId;
    private final LuaState lua;
    private final PendingSends mail;
    private final Timers timers;
    private final StoreCalls store;
    private final LogCalls log;
    private final @Nullable LoadedMap roomMap;
    private final @Nullable Reloader reloader;
    private String runningHook = TOP_LEVEL;
    private long lastTopLevelTimer;

    /** @param roomId 0 for the lobby */
    ScriptState(Environment environment, Scope scope, long roomId, @Nullable LoadedMap roomMap) {
        this.environment = environment;
        this.scope = scope;
        this.roomId = roomId;
        this.roomMap = roomMap;
        timing = environment.timing();
        version = environment.rollout().newest();
        Quotas quotas = environment.quotas();
        simulation = new Simulation(
                scope, roomMap, environment.maps(), environment.sync(), quotas.worlds, timing.nanoClock());
        simulation.limitEventRounds(timing.hook().nanos());
        IntPredicate mayWrite = quotas.newOutputAllowance();
        lua = new LuaState(version.program(), quotas.memory, line -> {
            if (mayWrite.test(line.length)) {
                environment.printLine(line);
            }
        });
        mail = new PendingSends(scope);
        timers = new Timers(timing.nanoClock());
        store = new StoreCalls(quotas.store);
        log = new LogCalls(roomId, mayWrite, message -> report(Level.WARN, runningHook, message));
        connectionData = new ConnectionData(message -> report(Level.ERROR, "ctx.data", message));
        boolean mayRestart = roomId == 0 && !(scope instanceof Unattended);
        if (environment.reloads() || mayRestart) {
            reloader = new Reloader(this, lua, environment.rollout(), citadelTable());
        } else {
            reloader = null;
            expose(citadelTable(), Lua.table());
        }
        lua.addRoots(hooks::visit);
        lua.addRoots(timers::visit);
        lua.addRoots(store::visit);
        lua.addRoots(connectionData::visit);
        lua.addHostMemory(() -> BASE_BYTES
                + HANDLER_BYTES * (hooks.count() + timers.count() + store.callbackCount())
                + connectionData.outdatedBytes()
                + world().memoryBytes());
    }

    private LuaTable citadelTable() {
        LuaTable citadel = Lua.table();
        hooks.install(citadel, (hook, message) -> {
            // Every room runs the same code, and would only repeat what the lobby has said.
            if (roomId == 0) {
                report(Level.WARN, hook, message);
            }
        });
        mail.install(citadel);
        timers.install(citadel);
        store.install(citadel);
        log.install(citadel);
        citadel.rawset(Lua.string("json"), Lua.json());
        WorldBindings bindings = new WorldBindings(world(), this);
        bindings.install(citadel);
        simulation.setListener(bindings);
        StaticDataCalls.install(citadel, () -> version.dataFiles(), this::isAtTopLevel);
        return citadel;
    }

    void expose(LuaTable citadel, LuaValue kept) {
        citadel.rawset(KEPT, kept);
        lua.globals().rawset(Lua.string("citadel"), citadel);
    }

    /** The map that queries use when they name none. */
    @Nullable
    LoadedMap roomMap() {
        return roomMap;
    }

    World world() {
        return simulation.world();
    }

    @Override
    public @Nullable Player player(long id) {
        return scope.member(id);
    }

    @Override
    public void setHook(String name, LuaFunction function) {
        hooks.setForWorld(new Hook(name, function));
    }

    @Override
    public boolean hasHook(String name) {
        return hooks.forWorld(name) != null;
    }

    @Override
    public void callHook(String name, @Nullable Player sender, LuaValue... arguments) {
        Hook hook = Objects.requireNonNull(hooks.forWorld(name));
        if (sender == null) {
            call(hook, timing.hook(), arguments);
            return;
        }
        LuaTable context = context((Session) sender);
        LuaValue[] all = new LuaValue[arguments.length + 1];
        all[0] = context;
        System.arraycopy(arguments, 0, all, 1, arguments.length);
        callFor((Session) sender, context, true, hook, all);
    }

    @Override
    public void created(long actorId, Runnable remove) {
        if (reloader != null && isAtTopLevel()) {
            reloader.created(actorId, remove);
        }
    }

    @Override
    public LoggingEventBuilder unknownMap(String name) {
        return environment.quotas().unknownMap(name);
    }

    /** Runs the top-level code. On failure it closes the state and returns the fault, which it has not reported. */
    @Nullable
    Fault runTopLevel() {
        if (runMain() instanceof Outcome.Failed failed) {
            close();
            return fault(TOP_LEVEL, failed);
        }
        lua.measureIfStale();
        runCallbacks();
        return null;
    }

    /** The top-level code alone. What it sends is dropped. */
    Outcome runMain() {
        runningHook = TOP_LEVEL;
        log.beginHook();
        Outcome outcome = lua.runMain(timing.topLevel());
        mail.discard();
        simulation.releaseMaps();
        if (outcome instanceof Outcome.Returned) {
            lastTopLevelTimer = timers.lastId();
        }
        return outcome;
    }

    Outcome require(String module) {
        return lua.call(timing.topLevel(), lua.globals().rawget(Lua.string("require")), Lua.string(module));
    }

    boolean isAtTopLevel() {
        return runningHook.equals(TOP_LEVEL);
    }

    /** Call it when a tick is over. */
    void reloadIfDue(LuaValue match) {
        if (reloader != null) {
            reloader.catchUp(match);
        }
    }

    boolean hasHandlers() {
        return hooks.count() > 0 || timers.hasAnyAfter(0);
    }

    boolean hasTimersSetByHooks() {
        return timers.hasAnyAfter(lastTopLevelTimer);
    }

    /**
     * Removes the hooks and timers, and returns the steps that put them back. The callbacks of {@code store.add} stay,
     * since their additions count and nothing could set them again.
     */
    List<Runnable> setHandlersAside() {
        List<Runnable> undo = new ArrayList<>(List.of(hooks.setAside(), timers.setAside()));
        List<StoreCalls.Callback> waiting = store.callbacks();
        undo.add(() -> store.replaceCallbacks(waiting));
        return undo;
    }

    void muteLog() {
        log.mute();
    }

    /** Calls a hook that concerns no one connection. */
    Outcome call(Hook hook, Budget budget, LuaValue... arguments) {
        Outcome outcome = invoke(hook, budget, null, Audience.ALL, arguments);
        runCallbacks();
        return outcome;
    }

    /** A fresh {@code ctx} with the fields that every hook gets. */
    LuaTable context(Session sender) {
        LuaTable context = context(sender.id(), connectionData.tableOf(sender));
        context.rawset(ROOM_ID, roomId == 0 ? LuaValue.NIL : Lua.integer(roomId));
        String userId = sender.userId();
        if (userId != null) {
            context.rawset(USER_ID, Lua.string(userId));
        }
        return context;
    }

    static LuaTable context(long senderId, LuaTable data) {
        LuaTable context = Lua.table();
        context.rawset(SENDER, Lua.integer(senderId));
        context.rawset(DATA, data);
        return context;
    }

    /**
     * Calls a hook that has a {@link #context} among its arguments.
     *
     * @param echo whether the hook's broadcasts reach the sender too
     */
    Outcome callFor(Session sender, LuaTable context, boolean echo, Hook hook, LuaValue... arguments) {
        return callFor(sender, context, echo ? Audience.ALL : Audience.ALL_BUT_SENDER, hook, arguments);
    }

    /** As {@link #callFor}, for an interceptor, whose messages are not sent. */
    Outcome intercept(Session sender, LuaTable context, Hook hook, LuaValue... arguments) {
        return callFor(sender, context, Audience.NOBODY, hook, arguments);
    }

    long messagesDelivered() {
        return mail.delivered();
    }

    private Outcome callFor(Session sender, LuaTable context, Audience audience, Hook hook, LuaValue... arguments) {
        LuaValue data = context.rawget(DATA);
        Outcome outcome = invoke(hook, timing.hook(), sender, audience, arguments);
        if (!context.rawget(DATA).raweq(data)) {
            connectionData.replace(sender, context.rawget(DATA));
        }
        runCallbacks();
        return outcome;
    }

    /** Fires the timers that are due, for as long as one hook may take. */
    void runTimers() {
        long start = System.nanoTime();
        timers.beginRound();
        for (Hook timer = timers.nextDue(); timer != null; timer = hasTimeLeft(start) ? timers.nextDue() : null) {
            invoke(timer, timing.hook(), null, Audience.ALL);
        }
        runCallbacks();
    }

    void report(Level level, String hook, String message) {
        report(new Fault(level, hook, roomId, message, List.of(), null));
    }

    private void report(Fault fault) {
        if (roomId != 0) {
            recentFaults.add(GameFault.Site.ROOM, fault);
        }
        environment.faults().accept(fault);
    }

    /** Counts values that only Java holds toward the state's memory. */
    void addRoots(LuaState.Roots roots) {
        lua.addRoots(roots);
    }

    void addHostMemory(long bytes) {
        lua.addHostMemory(() -> bytes);
    }

    /** Call it when a tick is over. True once the state has gone on growing past its limit. */
    boolean isOutOfMemory() {
        lua.measureIfStale();
        return lua.isExhausted();
    }

    /**
     * Starts the script again from nothing, for the lobby, which cannot be closed as a room is. Returns false if the
     * top-level code fails. The guards that the script had then refuse everything, rather than being absent.
     */
    boolean restart() {
        List<Hooks.Event> guards = hooks.guards();
        setHandlersAside();
        store.replaceCallbacks(List.of());
        lua.startAfresh(version.program());
        Objects.requireNonNull(reloader).reset();
        world().actors().stream().filter(Npc.class::isInstance).forEach(actor -> ((Npc) actor).despawn());
        if (!lua.revive()) {
            connectionData.forgetAll();
            lua.revive();
        }
        if (runMain() instanceof Outcome.Failed failed) {
            report(fault(TOP_LEVEL, failed));
            guards.forEach(hooks::makeFail);
            return false;
        }
        return true;
    }

    void close() {
        lua.close();
    }

    void runCallbacks() {
        if (store.callbackCount() == 0) {
            return;
        }
        long start = System.nanoTime();
        StoreCalls.Callback callback = store.nextCallback();
        while (callback != null) {
            invoke(
                    callback.hook(),
                    timing.hook(),
                    null,
                    Audience.ALL,
                    callback.sum().join().toLua());
            callback = hasTimeLeft(start) ? store.nextCallback() : null;
        }
    }

    /** By the real clock, since the point is to give the thread back. */
    private boolean hasTimeLeft(long startNanos) {
        boolean left = System.nanoTime() - startNanos < timing.hook().nanos();
        if (!left) {
            scope.reportOverrun();
        }
        return left;
    }

    private Outcome invoke(
            Hook hook, Budget budget, @Nullable Session sender, Audience audience, LuaValue... arguments) {
        runningHook = hook.name();
        log.beginHook();
        mail.begin(sender);
        Outcome outcome = lua.call(budget, hook.function(), arguments);
        simulation.releaseMaps();
        if (outcome instanceof Outcome.Failed failed) {
            mail.discard();
            if (failed.kind() == Outcome.Kind.TIMED_OUT || failed.kind() == Outcome.Kind.OUT_OF_MEMORY) {
                scope.reportOverrun();
            }
            report(fault(hook.name(), failed));
        } else if (audience == Audience.NOBODY && !mail.isEmpty()) {
            mail.discard();
            report(Level.WARN, hook.name(), "an interceptor's messages are not sent; send from on_message or a timer");
        } else {
            mail.deliver(audience == Audience.ALL ? null : sender);
        }
        return outcome;
    }

    private Fault fault(String hook, Outcome.Failed failed) {
        List<String> calls = failed.traceback().stream()
                .filter(call -> !call.startsWith("[host]"))
                .toList();
        return new Fault(Level.ERROR, hook, roomId, failed.message(), calls, failed.cause());
    }
}
