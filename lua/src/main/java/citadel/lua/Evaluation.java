package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.room.GameException;
import citadel.engine.room.RoomName;
import citadel.engine.room.RoomScope;
import citadel.engine.room.RoomSpec;
import citadel.engine.sim.Simulation;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.Lua;
import citadel.lua.vm.LuaProgram;
import citadel.server.config.Settings;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Runs a script as one room with no clients, on the calling thread and in simulated time. One state plays the lobby
 * too, so that a batch job written as top-level code runs, and prints, once.
 */
public final class Evaluation {
    private static final int TICK_HZ = 20;
    private static final long ROOM_ID = 1;

    private final LuaProgram program;
    private final ErrorLog warnings = new ErrorLog(System::nanoTime);
    private final Settings settings;
    private long nowNanos;
    private boolean quiet;

    /** Compiles the script, to be run with the default settings. */
    public Evaluation(Path file) throws GameException {
        this(file, Settings.defaults());
    }

    /** Compiles the script. */
    public Evaluation(Path file, Settings settings) throws GameException {
        this.settings = settings;
        try {
            program = LuaProgram.load(file, settings.runtime().scriptsDir());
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
    public void run(MapCatalog catalog, @Nullable String roomName, long ticks, PrintStream output)
            throws GameException {
        Timing timing = Timing.withoutDeadlines(TICK_HZ, () -> nowNanos);
        Quotas quotas = Quotas.ofBatchJob(settings.limits());
        Environment environment = Environment.of(
                new ScriptVersion(program, new DataFiles(settings.runtime())),
                catalog,
                settings,
                timing,
                quotas,
                line -> print(line, output),
                this::onFault);
        try {
            RoomScript room = open(environment, roomName);
            room.created();
            for (long tick = 0; tick < ticks; tick++) {
                nowNanos += TimeUnit.SECONDS.toNanos(1) / TICK_HZ;
                room.stage().advance();
                room.tick();
                room.stage().publish();
            }
        } catch (Stop stop) {
            throw new GameException(String.valueOf(stop.getMessage()));
        }
    }

    private RoomScript open(Environment environment, @Nullable String roomName) throws GameException {
        MapCatalog catalog = environment.maps().current();
        RoomName name = new RoomName((roomName == null ? "default" : roomName).getBytes(UTF_8));
        ScriptState state = start(environment, catalog.find(name.text()));
        RoomSpec spec = RoomCreation.ask(
                state,
                ScriptState.context(0, Lua.table()),
                name,
                (hook, arguments) -> state.call(hook, state.timing.hook(), arguments));
        if (!spec.open()) {
            throw new Stop("on_room_create refused the room named " + name.text());
        }
        EmptyRoom room = new EmptyRoom(name.text(), spec);
        LoadedMap map = roomName != null || !spec.map().equals(name.text())
                ? Simulation.mapForRoom(catalog, spec.map())
                : state.roomMap();
        if (Objects.equals(map, state.roomMap())) {
            return new RoomScript(state, room);
        }
        // What the top-level code put in the world belongs on the room's real map, as it would be on a server.
        state.close();
        quiet = true;
        ScriptState onItsMap = start(environment, map);
        quiet = false;
        return new RoomScript(onItsMap, room);
    }

    private ScriptState start(Environment environment, @Nullable LoadedMap map) {
        ScriptState state = new ScriptState(environment, new Unattended(() -> nowNanos), 0, map);
        Fault fault = state.runTopLevel();
        if (fault != null) {
            throw new Stop(fault);
        }
        return state;
    }

    private void print(byte[] line, PrintStream output) {
        if (!quiet) {
            output.writeBytes(line);
        }
    }

    private void onFault(Fault fault) {
        if (fault.level() == Level.ERROR) {
            throw new Stop(fault);
        }
        warnings.report(fault);
    }

    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Stop(Fault fault) {
            this(
                    fault.calls().size() > 1
                            ? fault.message() + " (calls: " + String.join(" < ", fault.calls()) + ")"
                            : fault.message());
        }

        Stop(String message) {
            super(message, null, false, false);
        }
    }

    private final class EmptyRoom extends Unattended implements RoomScope {
        private final String name;
        private final RoomSpec spec;

        EmptyRoom(String name, RoomSpec spec) {
            super(() -> nowNanos);
            this.name = name;
            this.spec = spec;
        }

        @Override
        public long id() {
            return ROOM_ID;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public RoomSpec spec() {
            return spec;
        }

        @Override
        public void abort() {
            throw new Stop("the room was closed");
        }
    }
}
