package citadel.lua;

import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.MapSource;
import citadel.engine.metrics.Metrics;
import citadel.engine.room.Game;
import citadel.engine.room.GameException;
import citadel.engine.room.GameFault;
import citadel.engine.room.GameFault.Site;
import citadel.engine.room.LobbyLogic;
import citadel.engine.room.RoomLogic;
import citadel.engine.room.RoomScope;
import citadel.engine.room.Scope;
import citadel.engine.sim.Simulation;
import citadel.io.Poller;
import citadel.lua.vm.PlainValue;
import citadel.server.config.ReloadSettings;
import citadel.server.config.Settings;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** The game that {@code main.lua} describes. Its files are read together, and again only if {@link #watch} is told to. */
public final class LuaGame implements Game {
    private static final String MAIN = "main.lua";
    private static final int FAULTS_KEPT = 32;

    private final Environment environment;
    private final ErrorLog errors;
    private final RecentFaults recentFaults = new RecentFaults(FAULTS_KEPT);
    private final ScriptWatcher watcher;
    private final Poller poller = new Poller("script-watcher");

    private LuaGame(
            Path main, MapSource catalog, Settings settings, Timing timing, PrintStream output, @Nullable Store shared)
            throws GameException {
        watcher = new ScriptWatcher(main, settings.runtime(), System::nanoTime, this::noteRefusedEdit);
        errors = new ErrorLog(timing.nanoClock());
        Quotas quotas = Quotas.ofServer(settings.limits(), shared);
        environment =
                Environment.of(watcher.load(), catalog, settings, timing, quotas, output::writeBytes, this::report);
    }

    /**
     * Compiles the script, or returns null if there is none or scripts are off.
     *
     * @param output where {@code print} goes
     */
    public static @Nullable LuaGame load(
            Settings settings, MapSource catalog, PrintStream output, LongSupplier nanoClock) throws GameException {
        return load(settings, catalog, output, nanoClock, null);
    }

    /** The same, with a cluster's store, or with null on a single node. */
    public static @Nullable LuaGame load(
            Settings settings, MapSource catalog, PrintStream output, LongSupplier nanoClock, @Nullable Store shared)
            throws GameException {
        Settings.GameRuntime runtime = settings.runtime();
        Path main = runtime.enabled() ? findMain(runtime.scriptsDir()) : null;
        return main == null
                ? null
                : new LuaGame(main, catalog, settings, Timing.of(runtime, nanoClock), output, shared);
    }

    /** Does what a starting server does with the script, with no network. */
    public static void check(Settings settings, MapCatalog catalog, PrintStream output) throws GameException {
        LuaGame game = load(settings, catalog, output, System::nanoTime);
        if (game != null) {
            game.openLobby(new Unattended(() -> 0));
        }
    }

    @Override
    public LobbyLogic openLobby(Scope lobby) throws GameException {
        ScriptState state = new ScriptState(environment, lobby, 0, null);
        Fault fault = state.runTopLevel();
        if (fault != null) {
            throw new GameException(fault.message());
        }
        return new LobbyScript(state, errors);
    }

    @Override
    public RoomLogic openRoom(RoomScope room) throws GameException {
        if (!environment.quotas().admitsState()) {
            throw new GameException("server is short of memory; try again later");
        }
        ScriptState state = new ScriptState(
                environment,
                room,
                room.id(),
                Simulation.mapForRoom(environment.maps().current(), room.spec().map()));
        Fault fault = state.runTopLevel();
        if (fault != null) {
            environment.faults().accept(fault);
            throw new GameException("game script failed to start");
        }
        return new RoomScript(state, room);
    }

    @Override
    public boolean replaceData(@Nullable Object before, @Nullable Object after) {
        return environment.quotas().resizeConnectionData(PlainValue.sizeOf(before), PlainValue.sizeOf(after));
    }

    @Override
    public List<GameFault> recentFaults() {
        return recentFaults.newestFirst();
    }

    private void report(Fault fault) {
        errors.report(fault);
        Site inRoom = fault.hook().equals(ScriptState.TOP_LEVEL) && fault.level() == Level.ERROR
                ? Site.ROOM_START
                : Site.ROOM;
        recentFaults.add(fault.roomId() == 0 ? Site.LOBBY : inRoom, fault);
    }

    private void noteRefusedEdit(String error) {
        recentFaults.add(Site.RELOAD, new Fault(Level.ERROR, "reload", 0, error, List.of(), null));
    }

    public void bindTo(Metrics metrics) {
        environment.quotas().bindTo(metrics);
        watcher.register(metrics);
    }

    /** Starts to look for edits, if the settings ask for that. Call it once. */
    public void watch(ReloadSettings settings) {
        if (settings.scripts()) {
            poller.repeat(settings.scriptPoll(), () -> watcher.poll(environment));
        }
    }

    public void stopWatching() {
        poller.close();
    }

    /** Logs the errors that have so far only been counted. */
    public void logRepeatedErrors() {
        errors.logAllRepeats();
    }

    private static @Nullable Path findMain(Path directory) throws GameException {
        Path main = directory.resolve(MAIN);
        if (!Files.notExists(main, LinkOption.NOFOLLOW_LINKS)) {
            return main;
        }
        // Such a file ran on the author's Windows or macOS, and would silently leave Linux with the relay.
        String[] misspelt = directory.toFile().list((folder, name) -> name.equalsIgnoreCase(MAIN));
        if (misspelt != null && misspelt.length > 0) {
            throw new GameException(directory.resolve(misspelt[0]) + ": rename it to " + MAIN + ", in lower case");
        }
        return null;
    }
}
