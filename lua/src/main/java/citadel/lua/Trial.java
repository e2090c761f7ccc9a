package citadel.lua;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.room.GameException;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries an edited script in states that nobody sees, before any room gets it. On the calling thread. */
final class Trial {
    private final Environment environment;
    private final ScriptVersion running;
    private final ScriptVersion edited;

    Trial(Environment environment, ScriptVersion edited) {
        this.environment = environment;
        this.running = environment.rollout().newest();
        this.edited = edited;
    }

    /** Throws the first fault that the edit has brought. */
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
        // The states that fail on their own keep the old script all the same, so the rest need not be thorough.
        long start = System.nanoTime();
        long budget = environment.timing().topLevel().nanos();
        for (int i = 0; i < changedModules.size() && System.nanoTime() - start < budget; i++) {
            requireNoNewFault(null, changedModules.get(i));
        }
        MapCatalog catalog = environment.maps().current();
        for (int i = 0; i < catalog.names().size() && System.nanoTime() - start < budget; i++) {
            requireNoNewFault(catalog.find(catalog.names().get(i)), null);
        }
    }

    /** A script may refuse some maps on purpose, and a module may work only when a hook requires it. */
    private void requireNoNewFault(@Nullable LoadedMap map, @Nullable String module) throws GameException {
        String error = attempt(edited, map, module).error();
        if (error != null && attempt(running, map, module).error() == null) {
            throw new GameException(map == null ? error : error + " (on the map " + map.name() + ")");
        }
    }

    private record Result(@Nullable String error, boolean hasHandlers) {}

    private Result attempt(ScriptVersion version, @Nullable LoadedMap map, @Nullable String module) {
        ScriptState state = new ScriptState(environment.forTrial(version), new Unattended(() -> 0), 0, map);
        try {
            state.muteLog();
            Outcome outcome = state.runMain();
            if (module != null && outcome instanceof Outcome.Returned) {
                outcome = state.require(module);
            }
            return new Result(outcome instanceof Outcome.Failed failed ? failed.message() : null, state.hasHandlers());
        } finally {
            state.close();
        }
    }
}
