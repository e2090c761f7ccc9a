package citadel.lua;

import citadel.api.GameException;
import citadel.io.CopyDetector;
import citadel.io.FileState;
import citadel.io.WatchedFiles;
import citadel.lua.bindings.DataFiles;
import citadel.lua.vm.LoadException;
import citadel.lua.vm.LuaProgram;
import citadel.lua.vm.ModuleFiles;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the script, and loads it again when its files have changed. One thread at a time calls it. */
final class ScriptWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(ScriptWatcher.class);
    /** How long the files must stay unchanged, so that files which are saved together are loaded together. */
    private static final Duration QUIET = Duration.ofMillis(250);

    private final LongAdder reloads = new LongAdder();
    private final LongAdder failedReloads = new LongAdder();

    private final Path main;
    private final LuaGame.Options options;
    private final LongSupplier nanoClock;
    private final WatchedFiles files;
    private final CopyDetector detector;
    /** The scripts as they were at the last attempt, and the data files that it read. */
    private Map<Path, FileState> triedScripts = Map.of();

    private DataFiles triedData;
    /** The scripts of the newest version that rooms have been given. */
    private Map<Path, FileState> liveScripts = Map.of();

    ScriptWatcher(Path main, LuaGame.Options options, LongSupplier nanoClock) {
        this.main = main;
        this.options = options;
        this.nanoClock = nanoClock;
        files = new WatchedFiles(nanoClock);
        detector = new CopyDetector(files, QUIET);
        triedData = new DataFiles(options.staticDataDir(), options.staticDataMaxFileBytes());
    }

    void register(MeterRegistry registry) {
        Map.of("ok", reloads, "failed", failedReloads)
                .forEach((result, count) -> FunctionCounter.builder("citadel.script.reloads", count, LongAdder::sum)
                        .description("Edits of the script that were passed to the rooms, or refused")
                        .tag("result", result)
                        .register(registry));
    }

    /** Loads the first version of the script. */
    Rollout.Version load() throws GameException {
        Rollout.Version version = read();
        liveScripts = triedScripts;
        return version;
    }

    private Rollout.Version read() throws GameException {
        triedScripts = lookAtScripts();
        triedData = new DataFiles(options.staticDataDir(), options.staticDataMaxFileBytes());
        try {
            return new Rollout.Version(LuaProgram.snapshot(main), triedData);
        } catch (LoadException e) {
            throw new GameException(e.getMessage());
        }
    }

    void poll(Environment environment) {
        files.beginRound();
        // The files in use are updated at every poll, since a room's top-level code may be the first to load one.
        detector.use(
                union(liveScripts, environment.rollout().newest().dataFiles().asRead()));
        Map<Path, FileState> scripts = lookAtScripts();
        if (!FileState.sameContent(see(scripts), union(triedScripts, triedData.asRead()))
                && detector.isReady(nanoClock.getAsLong())) {
            reload(environment, scripts);
        }
    }

    /** Shows the detector the scripts and the data files as they are now, and returns them. */
    private Map<Path, FileState> see(Map<Path, FileState> scripts) {
        Map<Path, FileState> now = union(scripts, files.look(triedData.asRead().keySet()));
        detector.see(now, nanoClock.getAsLong());
        return now;
    }

    private void reload(Environment environment, Map<Path, FileState> scripts) {
        Rollout.Version version = null;
        String error = null;
        try {
            version = read();
            new ReloadTrial(environment, version).run();
        } catch (GameException e) {
            error = environment.host().hideSecrets(String.valueOf(e.getMessage()));
        }
        if (!see(lookAtScripts()).equals(union(scripts, triedData.asRead()))
                || !detector.areFinished(nanoClock.getAsLong())) {
            // What was read may be part old and part new, or include a data file that is still being copied.
            triedScripts = Map.of();
        } else if (version != null && error == null) {
            environment.rollout().publish(version);
            liveScripts = scripts;
            reloads.increment();
            LOG.atInfo().addKeyValue("script", main).log("reloaded the script");
        } else {
            environment.host().reportRefusedEdit(String.valueOf(error));
            failedReloads.increment();
            LOG.atError().addKeyValue("error", error).log("the edited script cannot be used, so the old one stays");
        }
    }

    private Map<Path, FileState> lookAtScripts() {
        Map<Path, FileState> states = files.look(Set.of(main.toAbsolutePath()));
        try {
            states.putAll(files.look(new ModuleFiles(main).list().values()));
        } catch (LoadException e) {
            LOG.debug("cannot list the scripts, which loading them will report: {}", e.getMessage());
        }
        return states;
    }

    private static Map<Path, FileState> union(Map<Path, FileState> some, Map<Path, FileState> others) {
        Map<Path, FileState> all = new HashMap<>(some);
        all.putAll(others);
        return all;
    }
}
