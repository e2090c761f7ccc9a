package citadel.lua;

import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.bindings.Hooks;
import citadel.lua.vm.Lua;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Moves one running state to the newest script, wholly or not at all. The state gets new globals and stays the same Lua
 * machine, so the tables that outlive a reload need no copying. For that state's thread.
 */
final class Reloader {
    private static final String RELOAD = "reload";
    /** One {@link Made} with the actor that it refers to. */
    private static final long MADE_BYTES = 256;

    /** Something that top-level code has put in the world. The id is 0 unless it is an actor. */
    private record Made(long actorId, Runnable remove) {}

    private final ScriptState state;
    private final Rollout rollout;
    private final LuaTable citadel;
    /** The running version's copy of {@link #citadel}. */
    private LuaTable exposed;
    /** What the running version's top-level code has made. A reload removes it, since the new code makes its own. */
    private List<Made> made = new ArrayList<>();

    private Rollout.Version lastTried;

    /** Each version of the script gets a copy of the {@code citadel} table, since a script may change it. */
    Reloader(ScriptState state, LuaTable citadel) {
        this.state = state;
        rollout = state.environment.rollout();
        this.citadel = citadel;
        lastTried = state.version;
        exposed = copy(citadel);
        state.expose(exposed, Lua.table());
    }

    /** Notes something that the top-level code has put in the world, so that the next reload can remove it. */
    void noteCreated(long actorId, Runnable remove) {
        made.add(new Made(actorId, remove));
    }

    /** The memory that those notes hold, which does not shrink when the script removes the things itself. */
    long heldBytes() {
        return MADE_BYTES * made.size();
    }

    /** Forgets everything, for a state that starts again from nothing. */
    void reset() {
        made.clear();
        exposed = copy(citadel);
        state.expose(exposed, Lua.table());
    }

    /** Reloads if there is a newer version and it is this state's turn. {@code match} is nil in the lobby. */
    void catchUp(LuaValue match) {
        if (!rollout.isNewest(lastTried) && rollout.tryBegin()) {
            try {
                lastTried = rollout.newest();
                reload(lastTried, match);
            } finally {
                rollout.end();
            }
        }
    }

    private void reload(Rollout.Version next, LuaValue match) {
        Rollout.Version oldVersion = state.version;
        List<Made> oldMade = made;
        LuaValue kept = exposed.rawget(ScriptState.KEPT);
        boolean hadHookTimers = state.hasTimersSetByHooks();
        List<HookRun> oldRuns = state.caller.waits.setAside();
        boolean hadHookRuns =
                oldRuns.stream().anyMatch(run -> state.isStartedByHook(run) && (run.isTask || !run.waitsForWork));
        // The new top-level code starts its own tasks, so the old ones would do their work twice.
        Set<HookRun> mayFinish = oldRuns.stream()
                .filter(run -> !run.isTask || state.isStartedByHook(run) || run.finishBy != null)
                .collect(Collectors.toSet());
        // Waiting store.add callbacks stay, since their additions count and nothing could set them again.
        List<Runnable> undo = List.of(
                new SavedTables(Lua.list(kept))::restore,
                state.lua.startAfresh(next.program()),
                state.hooks.setAside(),
                state.timers.setAside(),
                () -> state.caller.waits.putBack(oldRuns),
                state.caller.store.checkpoint());
        state.version = next;
        made = new ArrayList<>();
        LuaTable fresh = copy(citadel);
        state.expose(fresh, kept.isnil() ? Lua.table() : kept);

        Fault fault = state.runMain();
        if (fault != null) {
            undo.forEach(Runnable::run);
            state.version = oldVersion;
            made.forEach(thing -> thing.remove().run());
            made = oldMade;
            state.caller.report(Fault.error(RELOAD, fault.message() + "; the old script stays here"));
            return;
        }
        exposed = fresh;
        state.caller.waits.end(oldRuns, mayFinish::contains, "the script was reloaded");
        removeUnlessKept(oldMade);
        state.caller.runQueued();
        if (state.hooks.has(Hooks.ON_RELOAD)) {
            state.callHook(Hooks.ON_RELOAD, null, match);
        } else if (hadHookTimers) {
            state.caller.report(
                    Fault.warning(RELOAD, "the reload ended timers that hooks had set; set them again in on_reload"));
        } else if (hadHookRuns) {
            state.caller.report(Fault.warning(
                    RELOAD, "the reload ended tasks or hooks that were waiting; start them again in on_reload"));
        }
    }

    /**
     * Removes what the old top-level code made, except the actors whose ids are in {@code citadel.state}. An actor's id
     * is too large to be there by chance, which is not true of the ids of obstacles and links.
     */
    private void removeUnlessKept(List<Made> old) {
        Set<Long> kept =
                old.isEmpty() ? Set.of() : new SavedTables(Lua.list(exposed.rawget(ScriptState.KEPT))).wholeNumbers();
        for (Made thing : old) {
            if (thing.actorId() != 0 && kept.contains(thing.actorId())) {
                made.add(thing);
            } else {
                thing.remove().run();
            }
        }
    }

    private static LuaTable copy(LuaTable table) {
        LuaTable copy = Lua.table();
        for (Varargs field : SavedTables.fieldsOf(table)) {
            copy.rawset(field.arg1(), field.arg(2) instanceof LuaTable inner ? copy(inner) : field.arg(2));
        }
        copy.setmetatable(table.getmetatable());
        return copy;
    }
}
