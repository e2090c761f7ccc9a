package citadel.lua;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import citadel.api.Game;
import citadel.api.GameException;
import citadel.api.Message;
import citadel.engine.logic.Relay;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.lua.bindings.DataFiles;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.LuaProgram;
import citadel.testing.FrameClient;
import citadel.testing.Received;
import citadel.testing.RecordedLog;
import citadel.testkit.FakePlayer;
import citadel.testkit.TestConnection;
import citadel.testkit.TestEngine;
import citadel.testkit.TestEngineBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A script on the test kit, with what it prints and logs. Declare it with {@code @RegisterExtension}, give it a script,
 * maps or settings, and call {@link #start}. With no script it runs the relay, as a server does. The game's time passes
 * only while a call waits for something that has not happened yet.
 */
public final class ScriptedEngine implements AfterEachCallback {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Path scripts =
            org.assertj.core.util.Files.newTemporaryFolder().toPath();
    private final TestEngineBuilder builder = TestEngine.builder().allowErrors();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final RecordedLog log = new RecordedLog();
    private Path staticData;
    private Duration reloadPoll;
    private boolean readsModulesLate;
    private TestEngine engine;

    /** Sets a key of {@code citadel.toml}. */
    public ScriptedEngine set(String key, Object value) {
        builder.set(key, value);
        return this;
    }

    public ScriptedEngine staticData(Path folder) {
        staticData = folder;
        return this;
    }

    /** How often to look for edits, or null never to reload. */
    public ScriptedEngine reloadPoll(Duration period) {
        reloadPoll = period;
        return this;
    }

    public ScriptedEngine script(String source) {
        return scriptFile("main.lua", source);
    }

    /** Takes back the script that it was given. */
    public ScriptedEngine withoutScript() throws IOException {
        Files.delete(scripts.resolve("main.lua"));
        return this;
    }

    public ScriptedEngine scriptFile(String name, String source) {
        try {
            Files.writeString(scripts.resolve(name), source);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Reads each module when it is first required, as {@code eval} does, so that a test can write Lua code as it goes.
     * A reload would bring the code in too, but would start the globals afresh.
     */
    public ScriptedEngine readModulesLate() {
        readsModulesLate = true;
        return this;
    }

    public ScriptedEngine maps(LoadedMap... maps) {
        Arrays.stream(maps).forEach(map -> builder.map(map.name(), map.level()));
        return this;
    }

    public ScriptedEngine maps(MapCatalog catalog) {
        return maps(catalog.maps().toArray(LoadedMap[]::new));
    }

    public ScriptedEngine start() {
        log.start();
        try {
            engine = builder.game(load()).start();
            return this;
        } catch (GameException | LoadException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    private Game load() throws GameException, LoadException {
        var options =
                new LuaGame.Options(scripts, staticData, 1 << 20, reloadPoll, new PrintStream(printed, true, UTF_8));
        Path main = scripts.resolve("main.lua");
        if (readsModulesLate && Files.exists(main)) {
            return new LuaGame(
                    options,
                    new ScriptWatcher(main, options, System::nanoTime),
                    new Rollout.Version(LuaProgram.load(main), new DataFiles(null, 0)));
        }
        Game script = LuaGame.loadIfPresent(options);
        return script != null ? script : new Relay(false);
    }

    public Client guest() {
        return new Client(engine.openConnection(null));
    }

    public TestEngine kit() {
        return engine;
    }

    public FakePlayer player() {
        return engine.connect();
    }

    public void tick() {
        engine.tick();
    }

    /** Runs ticks until the condition holds. */
    public void await(BooleanSupplier condition) {
        engine.advanceUntil(condition, LONGEST_WAIT);
    }

    /** The game's time since the start. */
    public long nanoTime() {
        return engine.elapsed().toNanos();
    }

    public double metric(String series) {
        return engine.metric(series);
    }

    public double refusals(String reason) {
        return metric("citadel_refusals_total{reason=\"" + reason + "\"}");
    }

    /** The lines that the script has printed so far. */
    public List<String> printed() {
        return printed.toString(UTF_8).lines().toList();
    }

    public String log() {
        return log.text();
    }

    public void stop() {
        if (engine != null) {
            engine.close();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        try {
            stop();
        } finally {
            log.stop();
            try (Stream<Path> files = Files.walk(scripts)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** A guest that has logged in. */
    public final class Client extends FrameClient {
        private final TestConnection connection;

        private Client(TestConnection connection) {
            this.connection = connection;
        }

        @Override
        public Client send(byte[]... frames) {
            connection.send(frames);
            return this;
        }

        @Override
        public Received next() {
            long end = nanoTime() + LONGEST_WAIT.toNanos();
            Message message;
            while ((message = connection.poll()) == null) {
                assertThat(closeReason()).as("the reason for closing").isNull();
                assertThat(nanoTime()).as("the time waited for a frame").isLessThan(end);
                engine.tick();
            }
            return new Received(message.frame());
        }

        /** Null while the server has not closed the connection. */
        public String closeReason() {
            return connection.closeReason();
        }

        @Override
        public void close() {
            connection.close();
        }
    }
}
