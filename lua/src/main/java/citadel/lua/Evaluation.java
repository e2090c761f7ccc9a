package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.api.GameException;
import citadel.api.LevelMap;
import citadel.api.RoomSpec;
import citadel.api.Scope;
import citadel.api.runtime.ScriptHost;
import citadel.api.runtime.ScriptHost.Fault;
import citadel.api.runtime.ScriptHost.OfflineRoom;
import citadel.lua.Environment.Timing;
import citadel.lua.bindings.DataFiles;
import citadel.lua.vm.Budget;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.LuaProgram;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs a script as one room with no clients, on the calling thread and in simulated time, as {@code citadel eval} does.
 * One state plays the lobby too, so that a batch job written as top-level code runs, and prints, once.
 */
public final class Evaluation {
    private static final int TICK_HZ = 20;
    private static final Duration TICK = Duration.ofSeconds(1).dividedBy(TICK_HZ);
    private static final long ROOM_ID = 1;

    private final LuaProgram program;
    private final LuaGame.Options options;
    private boolean quiet;

    /** Compiles the script. Its modules may lie beside it, or in the options' folder of scripts. */
    public Evaluation(Path file, LuaGame.Options options) throws GameException {
        this.options = options;
        try {
            program = LuaProgram.load(
                    file, String.valueOf(file.getFileName()), List.of(file.resolveSibling(""), options.scriptsDir()));
        } catch (LoadException e) {
            throw new GameException(e.getMessage());
        }
    }

    /**
     * Runs the top-level code, the two hooks that make a room, and the ticks.
     *
     * @param roomName null for a room named {@code default}, whose lack of a map is then no cause for a warning
     * @throws GameException at the script's first error
     */
    public void run(ScriptHost host, @Nullable String roomName, long ticks) throws GameException {
        DataFiles data = new DataFiles(options.staticDataDir(), options.staticDataMaxFileBytes());
        Environment environment = new Environment(
                host,
                new Rollout(new Rollout.Version(program, data), System::nanoTime),
                false,
                new Timing(TICK_HZ, Budget.NONE, Budget.NONE, Budget.NONE),
                Quotas.ofBatchJob(host),
                this::print,
                (scope, fault) -> report(host, scope, fault));
        try {
            OfflineRoom room = open(environment, roomName);
            for (long tick = 0; tick < ticks; tick++) {
                if (!room.tick(TICK)) {
                    throw new GameException("the room was closed");
                }
            }
        } catch (Stop stop) {
            throw new GameException(String.valueOf(stop.getMessage()));
        }
    }

    private OfflineRoom open(Environment environment, @Nullable String roomName) throws GameException {
        ScriptHost host = environment.host();
        String name = roomName == null || roomName.isEmpty() ? "default" : roomName;
        OfflineRoom room = host.openOfflineRoom(name);
        ScriptState state = start(environment, room);
        RoomSpec spec = decide(state, room, name, Objects.requireNonNullElse(roomName, name));
        if (!spec.open()) {
            throw new GameException("on_room_create refused the room named " + name);
        }
        if (roomName != null || !spec.map().equals(name)) {
            host.checkMap(spec.map());
        }
        if (!Objects.equals(loadedMap(host, spec.map()), loadedMap(host, name))) {
            // What the top-level code put in the world belongs on the room's real map, as it would be on a server.
            state.lua.close();
            room = host.openOfflineRoom(spec.map());
            quiet = true;
            state = start(environment, room);
            quiet = false;
        }
        // set_room starts from the room's own spec, which was made before the script had decided.
        room.room()
                .setSpec(room.room()
                        .spec()
                        .withMaxPlayers(spec.maxPlayers())
                        .withListed(spec.listed())
                        .withMetadata(spec.metadata()));
        room.start(new RoomScript(state, room.room(), ROOM_ID, name, spec));
        return room;
    }

    /** Runs {@code on_room_create}, and lets time pass for as long as it waits. Any error in it has stopped the run. */
    private static RoomSpec decide(ScriptState state, OfflineRoom room, String name, String sentName)
            throws GameException {
        CompletableFuture<RoomSpec> spec = RoomCreation.ask(state, null, name, sentName.getBytes(UTF_8));
        for (long left = Scope.MAX_GUARD_WAIT.dividedBy(TICK); left > 0 && !spec.isDone(); left--) {
            room.tick(TICK);
        }
        if (!spec.isDone()) {
            throw new GameException("on_room_create gave no answer within " + Scope.MAX_GUARD_WAIT.toSeconds() + " s");
        }
        return spec.join();
    }

    private static @Nullable String loadedMap(ScriptHost host, String name) {
        LevelMap map = host.map(name);
        return map == null ? null : map.name();
    }

    private static ScriptState start(Environment environment, OfflineRoom room) {
        ScriptState state = new ScriptState(environment, room.room());
        Fault fault = state.start();
        if (fault != null) {
            throw new Stop(fault);
        }
        return state;
    }

    private void print(byte[] line) {
        if (!quiet) {
            options.output().writeBytes(line);
        }
    }

    private static void report(ScriptHost host, Scope scope, Fault fault) {
        if (!fault.isWarning()) {
            throw new Stop(fault);
        }
        host.report(scope, fault);
    }

    /** Carries the first error out of whichever hook or timer it happened in. */
    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Stop(Fault fault) {
            super(describe(fault), null, false, false);
        }

        private static String describe(Fault fault) {
            return fault.calls().size() > 1
                    ? fault.message() + " (calls: " + String.join(" < ", fault.calls()) + ")"
                    : fault.message();
        }
    }
}
