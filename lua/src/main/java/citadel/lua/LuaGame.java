package citadel.lua;

import citadel.api.GameException;
import citadel.api.Lobby;
import citadel.api.LobbyLogic;
import citadel.api.Room;
import citadel.api.RoomLogic;
import citadel.api.runtime.ScriptGame;
import citadel.api.runtime.ScriptHost;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.io.Poller;
import citadel.lua.bindings.DataFiles;
import io.micrometer.core.instrument.Gauge;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A game that is written in Lua. Pass it to a server or a test like any other game, and use each instance once.
 *
 * <pre>{@code
 * Citadel.builder().game(LuaGame.load(Path.of("game"))).start();
 * }</pre>
 *
 * <p>Deadlines and memory limits come from the server's settings.
 */
public final class LuaGame implements ScriptGame {
    private static final String MAIN = "main.lua";

    /**
     * Where a script's files are, and where its output goes.
     *
     * @param scriptsDir the folder of {@code main.lua} and the modules that it requires
     * @param staticDataDir the folder that {@code citadel.static_data} reads, or null for none
     * @param staticDataMaxFileBytes the largest file that may be read from that folder
     * @param reloadPoll how often to look for edits, or null never to reload
     * @param output where {@code print} writes
     */
    public record Options(
            Path scriptsDir,
            @Nullable Path staticDataDir,
            int staticDataMaxFileBytes,
            @Nullable Duration reloadPoll,
            PrintStream output) {
        /** No static data, no reloading, and {@code print} to standard output. */
        public static Options of(Path scriptsDir) {
            return new Options(scriptsDir, null, 0, null, System.out);
        }

        /** A copy whose {@code print} writes to that stream. */
        public Options withOutput(PrintStream stream) {
            return new Options(scriptsDir, staticDataDir, staticDataMaxFileBytes, reloadPoll, stream);
        }
    }

    private final Options options;
    private final ScriptWatcher watcher;
    private final Poller poller = new Poller("script-watcher");
    /** Null once the game has started, so that a reload frees it. */
    private Rollout.@Nullable Version first;

    private @Nullable Environment environment;

    LuaGame(Options options, ScriptWatcher watcher, Rollout.Version first) {
        this.options = options;
        this.watcher = watcher;
        this.first = first;
    }

    /** As {@link #load(Options)}, with the default options. */
    public static LuaGame load(Path scriptsDir) throws GameException {
        return load(Options.of(scriptsDir));
    }

    /**
     * Reads all the script's files together, and compiles {@code main.lua}. Nothing runs yet.
     *
     * @throws GameException if there is no {@code main.lua}, or it does not compile
     */
    public static LuaGame load(Options options) throws GameException {
        LuaGame game = loadIfPresent(options);
        if (game == null) {
            throw new GameException(options.scriptsDir() + " has no " + MAIN);
        }
        return game;
    }

    /** As {@link #load(Options)}, but returns null if there is no {@code main.lua}. */
    public static @Nullable LuaGame loadIfPresent(Options options) throws GameException {
        Path directory = options.scriptsDir();
        Path main = directory.resolve(MAIN);
        if (!Files.notExists(main, LinkOption.NOFOLLOW_LINKS)) {
            ScriptWatcher watcher = new ScriptWatcher(main, options, System::nanoTime);
            return new LuaGame(options, watcher, watcher.load());
        }
        // Such a file ran on the author's Windows or macOS, and would silently leave Linux with the relay.
        String[] misspelt = directory.toFile().list((folder, name) -> name.equalsIgnoreCase(MAIN));
        if (misspelt != null && misspelt.length > 0) {
            throw new GameException(directory.resolve(misspelt[0]) + ": rename it to " + MAIN + ", in lower case");
        }
        return null;
    }

    /**
     * Another game with the same compiled script, which never reloads. Use it to start many tests quickly.
     *
     * @throws IllegalStateException if this game has been started
     */
    public LuaGame copy() {
        if (first == null) {
            throw new IllegalStateException("a LuaGame cannot be copied once it has been started");
        }
        Options fixed = new Options(
                options.scriptsDir(),
                options.staticDataDir(),
                options.staticDataMaxFileBytes(),
                null,
                options.output());
        DataFiles data = new DataFiles(options.staticDataDir(), options.staticDataMaxFileBytes());
        return new LuaGame(fixed, watcher, new Rollout.Version(first.program(), data));
    }

    @Override
    public void start(ScriptHost host) throws GameException {
        if (first == null) {
            throw new GameException("this LuaGame has already been started; load another");
        }
        environment = Environment.ofServer(host, first, options.reloadPoll() != null, options.output()::writeBytes);
        first = null;
        Gauge.builder("citadel.script.memory.bytes", environment.quotas().memory::heldBytes)
                .description("Memory that scripts hold, as last measured")
                .register(host.meters());
        watcher.register(host.meters());
    }

    @Override
    public LobbyLogic openLobby(Lobby lobby) throws GameException {
        ScriptState state = new ScriptState(environment(), lobby);
        Fault fault = state.start();
        if (fault != null) {
            throw new GameException(environment().host().hideSecrets(fault.message()));
        }
        if (options.reloadPoll() != null) {
            poller.repeat(options.reloadPoll(), () -> watcher.poll(environment()));
        }
        return new LobbyScript(state, poller::close);
    }

    @Override
    public RoomLogic openRoom(Room room) throws GameException {
        if (!environment().quotas().admitsState()) {
            throw new GameException("server is short of memory; try again later");
        }
        ScriptState state = new ScriptState(environment(), room);
        Fault fault = state.start();
        if (fault != null) {
            environment().host().reportFailedStart(room, fault);
            throw new GameException("game script failed to start");
        }
        return new RoomScript(state, room, room.id(), room.name(), room.spec());
    }

    @Override
    public boolean resizePlayerData(long beforeBytes, long afterBytes) {
        return environment().quotas().resizePlayerData(beforeBytes, afterBytes);
    }

    @Override
    public void close() {
        poller.close();
    }

    private Environment environment() {
        return Objects.requireNonNull(environment, "the game has not been started");
    }
}
