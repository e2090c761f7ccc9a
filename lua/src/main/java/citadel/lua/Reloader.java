package citadel.lua;

import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaState;
import citadel.lua.vm.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.slf4j.event.Level;

/**
 * Moves one running state to the newest script, wholly or not at all. The state gets new globals and stays the same Lua
 * machine, so the tables that outlive a reload need no copying. For that state's thread.
 */
final class Reloader {
    private static final String RELOAD = "reload";

    /** @param actorId 0 if it is not an actor */
    private record Made(long actorId, Runnable remove) {}

    private final ScriptState state;
    private final LuaState lua;
    private final Rollout rollout;
    private final LuaTable citadel;
    /** The running version's copy of {@link #citadel}. */
    private LuaTable exposed;
    /** What the running version's top-level code has made. The next version's makes its own. */
    private List<Made> made = new ArrayList<>();

    private ScriptVersion lastTried;

    /** @param citadel scripts get only copies of it, since they may change theirs */
    Reloader(ScriptState state, LuaState lua, Rollout rollout, LuaTable citadel) {
        this.state = state;
        this.lua = lua;
        this.rollout = rollout;
        this.citadel = citadel;
        lastTried = state.version;
        exposed = copy(citadel);
        state.expose(exposed, Lua.table());
    }

    /** Notes something that top-level code has put in the world. */
    void created(long actorId, Runnable remove) {
        made.add(new Made(actorId, remove));
    }

    /** For a state that starts again from nothing. */
    void reset() {
        made.clear();
        exposed = copy(citadel);
        state.expose(exposed, Lua.table());
    }

    /** @param match nil in the lobby */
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

    private void reload(ScriptVersion next, LuaValue match) {
        ScriptVersion oldVersion = state.version;
        List<Made> oldMade = made;
        LuaValue kept = exposed.rawget(ScriptState.KEPT);
        boolean hadHookTimers = state.hasTimersSetByHooks();
        List<Runnable> undo = new ArrayList<>();
        undo.add(new SavedTables(Lua.list(kept))::restore);
        undo.add(lua.startAfresh(next.program()));
        undo.addAll(state.setHandlersAside());
        state.version = next;
        made = new ArrayList<>();
        LuaTable fresh = copy(citadel);
        state.expose(fresh, kept.isnil() ? Lua.table() : kept);

        if (state.runMain() instanceof Outcome.Failed failed) {
            undo.forEach(Runnable::run);
            state.version = oldVersion;
            remove(made);
            made = oldMade;
            state.report(Level.ERROR, RELOAD, failed.message() + "; the old script stays here");
            return;
        }
        exposed = fresh;
        replace(oldMade);
        state.runCallbacks();
        Hook hook = state.hooks.forEvent(Hooks.Event.ON_RELOAD);
        if (hook != null) {
            state.call(hook, state.timing.hook(), match);
        } else if (hadHookTimers) {
            state.report(Level.WARN, RELOAD, "the reload ended timers that hooks had set; set them again in on_reload");
        }
    }

    /** An actor's id is too large to be a score, so a script that keeps it means the actor. Other ids count from 1. */
    private void replace(List<Made> old) {
        Set<Long> kept =
                old.isEmpty() ? Set.of() : new SavedTables(Lua.list(exposed.rawget(ScriptState.KEPT))).wholeNumbers();
        List<Made> unwanted = new ArrayList<>();
        for (Made thing : old) {
            boolean stays = thing.actorId() != 0 && kept.contains(thing.actorId());
            (stays ? made : unwanted).add(thing);
        }
        remove(unwanted);
    }

    private static void remove(List<Made> things) {
        things.forEach(thing -> thing.remove().run());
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
