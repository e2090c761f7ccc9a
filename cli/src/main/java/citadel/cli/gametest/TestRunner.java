package citadel.cli.gametest;

import citadel.api.GameException;
import citadel.lua.LuaGame;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.LuaProgram;
import citadel.server.config.Settings;
import citadel.testkit.HookFailure;
import citadel.testkit.TestEngine;
import citadel.testkit.TestEngineBuilder;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the tests of some files, each on a server of its own, and prints the results as they come. */
public final class TestRunner {
    /**
     * The command's flags.
     *
     * @param only what a test's name must contain
     * @param timeout the real time for one test
     */
    public record Options(String only, long seed, Duration timeout) {}

    /** A file that does not load counts as one failure. */
    public record Totals(int passed, int failed) {}

    private interface Closer extends AutoCloseable {
        @Override
        void close();
    }

    private final Options options;
    private final TestReport report;
    private final Path scriptsDir;
    private final Set<String> secrets;
    private final SourcePaths gamePaths;
    private final LuaGame game;
    private final TestEngineBuilder builder;

    /**
     * Compiles the game's script, and loads its maps.
     *
     * @param scriptOptions gives the script's options, for the stream that takes what it prints
     */
    public TestRunner(
            Settings settings, Function<PrintStream, LuaGame.Options> scriptOptions, Options options, PrintWriter out)
            throws GameException {
        this.options = options;
        report = new TestReport(out);
        scriptsDir = settings.runtime().scriptsDir();
        secrets = settings.engine().outbound().secrets().keySet();
        gamePaths = new SourcePaths(List.of(scriptsDir));
        try {
            game = LuaGame.load(scriptOptions.apply(report.gameOutput()));
            builder = TestEngine.builder().settingsAndMaps(settings).timeLimit(options.timeout);
        } catch (GameException | IllegalArgumentException e) {
            throw new GameException(gamePaths.resolve(String.valueOf(e.getMessage())), e);
        }
    }

    public Totals run(List<Path> files) {
        files.forEach(this::runFile);
        return report.finish();
    }

    private void runFile(Path file) {
        report.beginFile(file);
        List<Path> folders = moduleFolders(file);
        SourcePaths paths = new SourcePaths(folders);
        try {
            // By its path, since a module of the game may have the same file name.
            LuaProgram program = LuaProgram.load(file, file.toString(), folders);
            List<TestCase> cases;
            try (TestScript script = new TestScript(program, paths, gamePaths, options, secrets, line -> {})) {
                cases = script.declare();
            }
            if (cases.isEmpty()) {
                throw new TestFailure(
                        file + ": it never calls test(...); if it is a helper module, begin its name with _");
            }
            for (TestCase test : cases) {
                if (test.name().contains(options.only)) {
                    report.result(test.name(), runCase(program, paths, test));
                }
            }
        } catch (LoadException | TestFailure e) {
            report.result("the file does not load", paths.resolve(String.valueOf(e.getMessage())));
        }
    }

    /**
     * Where a test's {@code require} looks. The game's folder comes first, or {@code tests/doors.lua} would hide the module
     * that it tests. Then come the file's own folder, and {@code tests} if the file is further below that.
     */
    private List<Path> moduleFolders(Path file) {
        Path own = file.resolveSibling("");
        for (Path above = own.getParent(); above != null; above = above.getParent()) {
            if (above.endsWith(TestFiles.FOLDER)) {
                return List.of(scriptsDir, own, above);
            }
        }
        return List.of(scriptsDir, own);
    }

    /** The file's top-level code runs again, so that no test depends on another. Returns the failure, or null. */
    private @Nullable String runCase(LuaProgram program, SourcePaths paths, TestCase test) {
        String stage = "when the server started, ";
        try (TestScript script = new TestScript(program, paths, gamePaths, options, secrets, report::print)) {
            script.declare();
            TestEngineBuilder server = builder.copy();
            TestCase own = script.prepare(test, server);
            server.seed(Objects.requireNonNullElse(test.seed(), options.seed));
            script.startServer(time -> server.game(game.copy()).startTime(time).start());
            Closer last = () -> script.server().close();
            try (last) {
                script.server().settle();
                script.run(own);
                // The test may have caught the time limit's error, or just the first of several errors of the game.
                stage = "besides the errors that the test caught, ";
                script.server().settle();
                stage = "when the server stopped, ";
            } finally {
                script.server().warnings().forEach(report::warn);
            }
            return null;
        } catch (TestFailure e) {
            return e.getMessage();
        } catch (HookFailure e) {
            return stage + gamePaths.describe(e);
        } catch (AssertionError e) {
            return gamePaths.resolve(String.valueOf(e.getMessage()));
        }
    }
}
