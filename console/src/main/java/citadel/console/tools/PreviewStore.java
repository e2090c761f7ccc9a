package citadel.console.tools;

import citadel.console.tools.Preview.State;
import citadel.engine.maps.LoadedMap;
import citadel.server.catalog.BackgroundLoad;
import citadel.server.http.HttpError;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The previews that a server holds, in memory only. One is baked at a time, in the order asked for. Thread-safe. */
public final class PreviewStore {
    static final int MAX_KEPT = 8;
    static final int MAX_PENDING = 3;
    /** The total over all kept previews. The one that was used last is kept whatever its size. */
    static final long MAX_TRIANGLES = 2_000_000;

    static final Duration MAX_BAKE = Duration.ofMinutes(5);
    static final Duration MAX_IDLE = Duration.ofMinutes(30);

    private final Supplier<BackgroundLoad> jobs;
    private final LongSupplier nanoClock;
    /** By id, the oldest first. */
    private final Map<String, Preview> previews = new LinkedHashMap<>();

    private @Nullable Preview running;
    private long runningSinceNanos;

    public PreviewStore(Supplier<BackgroundLoad> jobs, LongSupplier nanoClock) {
        this.jobs = jobs;
        this.nanoClock = nanoClock;
    }

    /** Supersedes the unfinished previews of the same name and kind. Returns null if too many others are pending. */
    synchronized @Nullable Preview add(String name, Preview.Source source) {
        Preview fresh = new Preview(name, source, jobs.get());
        for (Preview old : previews.values()) {
            if (old.name.equals(name) && (old.toml == null) == (fresh.toml == null)) {
                old.stop(State.SUPERSEDED, "a newer preview of " + name + " took its place");
            }
        }
        if (previews.values().stream().filter(Preview::isPending).count() >= MAX_PENDING) {
            return null;
        }
        fresh.usedNanos = nanoClock.getAsLong();
        previews.put(fresh.id, fresh);
        advance();
        return fresh;
    }

    /** Finding a preview counts as using it. */
    synchronized @Nullable Preview find(String id) {
        Preview preview = previews.get(id);
        if (preview != null) {
            preview.usedNanos = nanoClock.getAsLong();
        }
        return preview;
    }

    /** Stops its bake, if that has not ended. Returns false if there is no such preview. */
    synchronized boolean remove(String id) {
        Preview preview = previews.remove(id);
        if (preview != null) {
            preview.stop(State.FAILED, "it was deleted");
        }
        return preview != null;
    }

    /** Call it every few seconds. */
    synchronized void sweep() {
        long now = nanoClock.getAsLong();
        if (running != null && now - runningSinceNanos > MAX_BAKE.toNanos()) {
            running.stop(
                    State.FAILED,
                    "the bake took over " + MAX_BAKE.toMinutes() + " minutes, the limit for a preview;"
                            + " try a larger radius, or use citadel cook");
        }
        previews.values().removeIf(preview -> !preview.isPending() && now - preview.usedNanos > MAX_IDLE.toNanos());
    }

    synchronized void stopAll() {
        previews.values().forEach(preview -> preview.stop(State.FAILED, "the server is stopping"));
    }

    private synchronized void finished(Preview preview) {
        running = null;
        find(preview.id);
        advance();
    }

    private void advance() {
        makeRoom();
        for (Preview preview : previews.values()) {
            if (running == null && preview.state() == State.WAITING) {
                running = preview;
                runningSinceNanos = nanoClock.getAsLong();
                preview.start(() -> finished(preview));
            }
        }
    }

    /** Previews with no map are counted separately, so that failures never evict a level that someone is viewing. */
    private void makeRoom() {
        List<Preview> ended = new ArrayList<>(previews.values());
        ended.removeIf(preview -> preview.isPending());
        ended.sort(Comparator.comparingLong(preview -> preview.usedNanos));
        Collections.reverse(ended);
        int maps = 0;
        int others = 0;
        long triangles = 0;
        for (Preview preview : ended) {
            LoadedMap map = preview.map();
            triangles += map == null ? 0 : map.level().map().collision().triangleCount();
            if (map == null ? ++others > MAX_KEPT : (++maps > MAX_KEPT || (maps > 1 && triangles > MAX_TRIANGLES))) {
                previews.remove(preview.id);
            }
        }
    }

    static HttpError noSuchPreview() {
        return new HttpError(
                404, "there is no such preview, or it has expired; drop the file again, or bake the trial again");
    }

    /** Gives null if the id is not of the form that previews have. Throws an {@link HttpError} if it has no map. */
    public @Nullable LoadedMap bakedMap(String id) {
        Preview preview = find(id);
        if (preview == null && Preview.ID.matcher(id).matches()) {
            throw noSuchPreview();
        }
        if (preview != null && preview.map() == null) {
            throw new HttpError(409, "the preview is not ready; /v1/previews/" + preview.id + " says why");
        }
        return preview == null ? null : preview.map();
    }
}
