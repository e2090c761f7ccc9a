package citadel.lua;

import citadel.api.Lobby;
import citadel.api.Npc;
import citadel.api.Player;
import citadel.api.RoomSpec;
import citadel.api.Scope;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.HookRun.Audience;
import citadel.lua.bindings.AbsentCalls;
import citadel.lua.bindings.DataFiles;
import citadel.lua.bindings.Hooks;
import citadel.lua.bindings.Hooks.Hook;
import citadel.lua.bindings.HttpCalls;
import citadel.lua.bindings.TimerCalls;
import citadel.lua.bindings.WorldBindings;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.ScriptError;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.slf4j.spi.LoggingEventBuilder;

/** The Lua state of one room or of the lobby: it joins the machine to the {@code citadel} table. Not thread-safe. */
final class ScriptState implements WorldBindings.Host {
    /** The field of {@code citadel} that outlives a reload. */
    static final LuaString KEPT = Lua.string("state");

    /** The Java objects of an empty room and its state. */
    private static final long BASE_BYTES = 16 << 10;
    /** The Java objects of one hook, timer or callback. */
    private static final long HANDLER_BYTES = 192;
    /** The Java objects of one task or waiting hook, with its timer or future. */
    private static final long WAIT_BYTES = 512;

    final Environment environment;
    final Scope scope;
    final LuaState lua;
    final HookCaller caller;
    final Hooks hooks = new Hooks();
    final TimerCalls timers;
    final WorldBindings world;
    Rollout.Version version;

    /** Is set once the room's {@code match} table exists. */
    Consumer<RoomSpec> specListener = spec -> {};

    /** Null if the script can neither be reloaded nor restarted here. */
    private final @Nullable Reloader reloader;

    private long lastTopLevelTimer;

    ScriptState(Environment environment, Scope scope) {
        this.environment = environment;
        this.scope = scope;
        version = environment.rollout().newest();
        IntPredicate mayWrite = environment.quotas().newOutputAllowance();
        lua = new LuaState(version.program(), environment.quotas().memory, environment.machineHost(mayWrite));
        caller = new HookCaller(environment, scope, lua, mayWrite);
        timers = caller.timers;
        world = new WorldBindings(scope, hooks, caller.waits, this);
        if (environment.reloads() || scope instanceof Lobby) {
            reloader = new Reloader(this, citadelTable());
        } else {
            reloader = null;
            expose(citadelTable(), Lua.table());
        }
        lua.addRoots(hooks::visit);
        lua.addRoots(timers::visit);
        lua.addRoots(caller.waits::visit);
        lua.addRoots(caller.store::visit);
        lua.addRoots(caller.database::visit);
        lua.addRoots(caller.playerData::visit);
        lua.addHostMemory(() -> BASE_BYTES
                + HANDLER_BYTES * (hooks.count() + timers.count() + caller.store.callbackCount())
                + WAIT_BYTES * caller.waits.count()
                + caller.playerData.outdatedBytes()
                + environment.host().queuedMessageBytes(scope)
                + (reloader == null ? 0 : reloader.heldBytes())
                + scope.world().memoryBytes());
    }

    private LuaTable citadelTable() {
        /*lua-topic citadel hooks.md#shared-data Shared and lasting data */
        /*lua citadel {}
         * Everything that a script can ask of the server.
         * @class citadel
         * @field state table The script's own table, which outlives a reload.
         */
        LuaTable citadel = Lua.table();
        hooks.install(citadel, this::warnIfReserved);
        timers.install(citadel);
        /*lua now
         * The Unix time, with a fraction. It follows the machine's clock, which can be set back, so measure short
         * periods with `os.clock`.
         * @return number seconds
         */
        Lua.define(citadel, "now", args -> Lua.number(environment.host().now().toEpochMilli() / 1e3));
        caller.messages.install(citadel);
        caller.store.install(citadel);
        caller.database.install(citadel);
        caller.log.install(citadel);
        HttpCalls.install(citadel, scope, caller.waits);
        citadel.rawset(Lua.string("json"), Lua.json());
        DataFiles.install(citadel, () -> version.dataFiles(), caller::isAtTopLevel);
        world.install(citadel);
        AbsentCalls.install(citadel);
        return citadel;
    }

    @Override
    public void callHook(String name, @Nullable Player sender, LuaValue... arguments) {
        Hook hook = hooks.named(name);
        if (hook != null && sender == null) {
            caller.call(caller.runOf(hook, arguments));
        } else if (hook != null && sender != null) {
            LuaTable context = caller.context(sender);
            LuaValue[] all = new LuaValue[arguments.length + 1];
            all[0] = context;
            System.arraycopy(arguments, 0, all, 1, arguments.length);
            caller.call(caller.runOf(hook, all).about(sender, context, Audience.ALL));
        }
    }

    @Override
    public void created(long actorId, Runnable remove) {
        if (reloader != null && caller.isAtTopLevel()) {
            reloader.noteCreated(actorId, remove);
        }
    }

    @Override
    public @Nullable Player sender() {
        HookRun run = caller.running();
        return run == null ? null : run.sender;
    }

    @Override
    public void sendQueuedTo(Player player) {
        HookRun run = caller.running();
        if (run != null && run.audience != Audience.NOBODY) {
            caller.messages.deliverTo(player, run.audience == Audience.ALL || !player.equals(run.sender));
        }
    }

    @Override
    public boolean isAtTopLevel() {
        return caller.isAtTopLevel();
    }

    @Override
    public void checkRoomName(String name) {
        environment.host().checkRoomName(name);
    }

    @Override
    public void onSpecChanged(RoomSpec spec) {
        specListener.accept(spec);
    }

    @Override
    public LoggingEventBuilder unknownMap(String name) {
        return environment.quotas().unknownMap(name);
    }

    /** Makes a table the global {@code citadel}, with the given {@code citadel.state}. */
    void expose(LuaTable citadel, LuaValue kept) {
        citadel.rawset(KEPT, kept);
        lua.globals().rawset(Lua.string("citadel"), citadel);
    }

    /** Runs the top-level code of a new state. If that fails, this closes the state and returns the unreported fault. */
    @Nullable
    Fault start() {
        Fault fault = runMain();
        if (fault != null) {
            lua.close();
        } else {
            lua.measureIfStale();
            caller.runQueued();
        }
        return fault;
    }

    /** As {@link HookCaller#runMain}. */
    @Nullable
    Fault runMain() {
        Fault fault = caller.runMain();
        if (fault == null) {
            lastTopLevelTimer = timers.lastId();
            if (scope instanceof Lobby) {
                List<Hook> all = Stream.of(hooks.all(), timers.all(), caller.waits.hooks())
                        .flatMap(List::stream)
                        .toList();
                version.warning().examine(all, environment.timing().tickHz() > 0, caller::report);
            }
        }
        return fault;
    }

    boolean hasTimersSetByHooks() {
        return timers.hasAnyAfter(lastTopLevelTimer);
    }

    /** Whether a run will not start again by itself after a reload, as tick hooks and the top level's tasks do. */
    boolean isStartedByHook(HookRun run) {
        return run.key instanceof Long id ? id > lastTopLevelTimer : run.key == null;
    }

    /**
     * Call it when a tick is over. It takes up an edited script if one is due.
     *
     * @param match nil in the lobby
     * @return false once the state has gone on growing past its memory limit
     */
    boolean endTick(LuaValue match) {
        if (reloader != null) {
            reloader.catchUp(match);
        }
        lua.measureIfStale();
        return !lua.isExhausted();
    }

    /**
     * Starts the script again from nothing, for the lobby, which cannot be closed as a room is. Returns false if the
     * top-level code fails. The guards that the script had then refuse everything, rather than being absent.
     */
    boolean restart() {
        List<String> guards = hooks.guards();
        caller.waits.endAll("the script was restarted");
        hooks.setAside();
        timers.setAside();
        caller.store.dropCallbacks();
        caller.database.dropUpdates();
        lua.startAfresh(version.program());
        Objects.requireNonNull(reloader).reset();
        scope.world().actors().stream().filter(Npc.class::isInstance).forEach(actor -> ((Npc) actor).despawn());
        if (!lua.revive()) {
            caller.playerData.forgetAll();
            lua.revive();
        }
        Fault fault = runMain();
        if (fault != null) {
            caller.report(fault);
            guards.forEach(name -> hooks.set(name, Lua.function(name, args -> {
                throw new ScriptError("the script is not running, because its top-level code failed");
            })));
        }
        return fault == null;
    }

    private void warnIfReserved(String hook, int kind) {
        // Every room runs the same code, and would only repeat what the lobby has said.
        if (caller.roomId == 0 && environment.host().isReservedKind(kind)) {
            caller.report(
                    Fault.warning(hook, "kind " + kind + " is reserved, so this hook will never run; use 100 and up"));
        }
    }
}
