package citadel.console.tools;

import citadel.cook.Cooked;
import citadel.engine.maps.LoadedMap;
import citadel.map.Agent;
import citadel.map.MapException;
import citadel.server.catalog.BackgroundLoad;
import citadel.server.catalog.MapSettings;
import citadel.server.catalog.OpenedLevel;
import citadel.server.config.ConfigException;
import citadel.spatial.Baker;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One level that a client has asked to have baked, and its progress. Thread-safe. */
final class Preview {
    static final String NO_MEMORY = "the server has too little memory to spare; give it more, as in JAVA_OPTS=-Xmx4g";

    /** The whole form is matched, because a map's name may start with a tilde too. */
    static final Pattern ID = Pattern.compile("~[0-9a-f-]{36}");

    private static final String NO_FIT =
            "no ground fits an agent of that size; try a smaller radius or height, or a higher slope";
    private static final Logger LOG = LoggerFactory.getLogger(Preview.class);

    /** Gives the map that a preview shows. Called once, on the preview's own thread. */
    interface Source {
        Cooked cook() throws MapException, ConfigException, IOException;

        /** The name of the file that the settings of the map with this name are in, or would go in. Call it after cooking. */
        default String settingsFile(String name) {
            return MapSettings.NONE.fileNameFor(name);
        }
    }

    enum State {
        WAITING,
        BAKING,
        READY,
        FAILED,
        SUPERSEDED
    }

    /**
     * A level that is being baked, or has been.
     *
     * @param id works as `{map}` once the preview is ready
     * @param progress from 0 to 1
     * @param reason why it failed or was superseded
     * @param toml for another agent size, the lines for the map's settings file that give the same navmesh
     * @param settingsFile once it is ready, the name of the file that the map's settings are in, or would go in
     */
    record PreviewJson(
            String id,
            String name,
            State state,
            double progress,
            @Nullable String reason,
            @Nullable String toml,
            @Nullable String settingsFile) {}

    final String id = "~" + UUID.randomUUID();
    final String name;
    /** The lines for the map's settings file, which only a trial has. */
    final @Nullable String toml;

    /** When a client last asked for it. The {@link PreviewStore}'s lock guards this. */
    long usedNanos;

    private final BackgroundLoad job;
    private State state = State.WAITING;
    /** Null once it is not needed, since it may be large. */
    private @Nullable Source source;

    private double progress;
    private @Nullable String error;
    private @Nullable LoadedMap map;

    Preview(String name, Source source, BackgroundLoad job) {
        this.name = name;
        this.source = source;
        this.job = job;
        this.toml = source instanceof ResizedAgent trial ? trial.toml() : null;
    }

    synchronized State state() {
        return state;
    }

    synchronized boolean isPending() {
        return state == State.WAITING || state == State.BAKING;
    }

    synchronized @Nullable LoadedMap map() {
        return map;
    }

    /** Starts a waiting preview. {@code then} runs when its threads are free again, whatever the outcome. */
    synchronized void start(Runnable then) {
        Source from = Objects.requireNonNull(source);
        source = null;
        state = State.BAKING;
        job.start(() -> {
            try {
                bake(from);
            } finally {
                then.run();
            }
        });
    }

    /** Does nothing if the preview has already ended. */
    synchronized void stop(State end, String reason) {
        if (isPending()) {
            state = end;
            error = reason;
            source = null;
            job.cancel();
        }
    }

    private void bake(Source from) {
        try {
            Cooked cooked = from.cook();
            OpenedLevel opened = job.open(cooked.map(), this::report);
            String failure = opened.failures().get(Agent.DEFAULT_NAME);
            if (failure != null && toml != null) {
                throw new MapException(failure.contains(Baker.NOTHING_WALKABLE) ? NO_FIT : failure);
            }
            succeed(new LoadedMap(
                    name, opened.level(), opened.notesAfter(cooked), opened.failures(), from.settingsFile(name)));
        } catch (CancellationException e) {
            LOG.debug("a preview was stopped while it was being baked");
        } catch (MapException e) {
            stop(State.FAILED, String.valueOf(e.getMessage()));
        } catch (ConfigException e) {
            stop(State.FAILED, String.join("\n", e.problems()));
        } catch (OutOfMemoryError e) {
            stop(State.FAILED, NO_MEMORY);
        } catch (IOException | RuntimeException | StackOverflowError | AssertionError e) {
            LOG.debug("internal error", e);
            stop(State.FAILED, "internal error: " + e + "; please report it, with this file");
        }
    }

    private synchronized void report(int done, int total) {
        progress = (double) done / total;
    }

    private synchronized void succeed(LoadedMap loaded) {
        if (isPending()) {
            state = State.READY;
            progress = 1;
            map = loaded;
        }
    }

    synchronized PreviewJson toJson() {
        return new PreviewJson(id, name, state, progress, error, toml, map == null ? null : map.settingsFile());
    }
}
