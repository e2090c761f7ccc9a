package citadel.lua;

import citadel.api.GameException;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.Lua;
import citadel.lua.vm.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Tries an edited script in states that nobody sees, before any room gets it. On the calling thread. */
final class ReloadTrial {
    private final Environment environment;
    private final Rollout.Version running;
    private final Rollout.Version edited;

    ReloadTrial(Environment environment, Rollout.Version edited) {
        this.environment = environment;
        this.running = environment.rollout().newest();
        this.edited = edited;
    }

    /** Throws the first error that the edited script has and the running one does not. */
    void run() throws GameException {
        List<String> changedModules;
        try {
            changedModules = edited.program().compileChangesSince(running.program());
        } catch (LoadException e) {
            throw new GameException(e.getMessage());
        }
        Result inLobby = attempt(edited, null, null);
        if (inLobby.error() != null) {
            throw new GameException(inLobby.error());
        }
        if (!inLobby.hasHandlers() && attempt(running, null, null).hasHandlers()) {
            throw new GameException("it sets no hook and no timer, as a file that is empty or half copied would");
        }
        // A state whose reload fails keeps the old script anyway, so the remaining checks may be cut short.
        long start = System.nanoTime();
        long budget = environment.timing().topLevel().nanos();
        for (int i = 0; i < changedModules.size() && System.nanoTime() - start < budget; i++) {
            requireNoNewFault(null, changedModules.get(i));
        }
        List<String> maps = environment.host().mapNames();
        for (int i = 0; i < maps.size() && System.nanoTime() - start < budget; i++) {
            requireNoNewFault(maps.get(i), null);
        }
    }

    /** Only new faults count: a script may refuse some maps on purpose, and a module may work only from a hook. */
    private void requireNoNewFault(@Nullable String map, @Nullable String module) throws GameException {
        String error = attempt(edited, map, module).error();
        if (error != null && attempt(running, map, module).error() == null) {
            throw new GameException(map == null ? error : error + " (on the map " + map + ")");
        }
    }

    private record Result(@Nullable String error, boolean hasHandlers) {}

    private Result attempt(Rollout.Version version, @Nullable String map, @Nullable String module) {
        Environment sandbox = environment.forTrial(version);
        ScriptState state =
                new ScriptState(sandbox, sandbox.host().openOfflineRoom(map).room());
        try (state.lua) {
            state.caller.log.mute();
            Fault fault = state.runMain();
            String error = fault == null ? null : fault.message();
            if (module != null && fault == null) {
                LuaValue require = state.lua.globals().rawget(Lua.string("require"));
                Outcome outcome = state.lua.call(sandbox.timing().topLevel(), require, Lua.string(module));
                error = outcome instanceof Outcome.Failed failed ? failed.message() : null;
            }
            return new Result(error, state.hooks.count() + state.timers.count() + state.caller.waits.count() > 0);
        }
    }
}
