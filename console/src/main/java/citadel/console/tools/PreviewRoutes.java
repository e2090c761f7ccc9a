package citadel.console.tools;

import citadel.console.api.JsonFields;
import citadel.console.api.ServedMaps;
import citadel.engine.maps.LoadedMap;
import citadel.io.FileNames;
import citadel.io.Poller;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Vec3;
import citadel.server.catalog.BackgroundLoad;
import citadel.server.catalog.LiveCatalog;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import citadel.spatial.Level;
import citadel.spatial.layered.LayeredNavigator;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The routes behind the console's tools. */
public final class PreviewRoutes implements AutoCloseable {
    private static final Duration SWEEP = Duration.ofSeconds(5);
    private static final List<String> TRIAL_FIELDS = List.of("map", "agent", "radius", "height", "climb", "slope");

    private final ServedMaps maps;
    private final PreviewStore previews = new PreviewStore(this::newJob, System::nanoTime);
    private final Poller sweeper = new Poller("preview-sweeper");
    private volatile @Nullable LiveCatalog catalog;

    public PreviewRoutes(ServedMaps maps) {
        this.maps = maps;
    }

    public void addTo(Router router) {
        maps.include(this::baked);
        router.add("POST", "/v1/maps/{map}/explain", Workload.HEAVY, this::explain)
                .add("POST", "/v1/previews", this::tryAgent)
                .add("POST", "/v1/previews/files", Workload.HEAVY, Upload.MAX_BYTES, this::upload)
                .add("GET", "/v1/previews/{id}", Workload.LIGHT, this::status)
                .add("DELETE", "/v1/previews/{id}", Workload.LIGHT, this::delete);
    }

    /** Until this is called, a request for a preview gets a 503. */
    public void open(LiveCatalog loaded) {
        catalog = loaded;
        sweeper.repeat(SWEEP, previews::sweep);
    }

    @Override
    public void close() {
        sweeper.close();
        previews.stopAll();
    }

    private BackgroundLoad newJob() {
        LiveCatalog loaded = catalog;
        if (loaded == null) {
            throw new HttpError(503, "the maps are still loading; try again");
        }
        return loaded.newBackgroundLoad();
    }

    private Response explain(Request request) {
        Level level = maps.of(request).level();
        JsonFields fields = JsonFields.of(request, List.of("start", "goal", "agent", "surf"));
        String agent = agentName(fields, level);
        Vec3 start = fields.vector("start");
        Vec3 goal = fields.vector("goal");
        boolean surf = fields.flag("surf");
        LayeredNavigator layered = level.layered();
        return Response.json(
                200,
                layered == null
                        ? ExplanationJson.of(level, agent, start, goal)
                        : GridExplanationJson.of(layered.surfing(surf), start, goal));
    }

    private static String agentName(JsonFields fields, Level level) {
        String agent = Objects.requireNonNullElse(fields.text("agent"), Agent.DEFAULT_NAME);
        if (level.agent(agent) == null) {
            throw new HttpError(
                    400, "agent " + HttpError.quote(agent) + " is not one of " + String.join(", ", level.agentNames()));
        }
        return agent;
    }

    private Response tryAgent(Request request) {
        JsonFields fields = JsonFields.of(request, TRIAL_FIELDS);
        String name = fields.text("map");
        if (name == null) {
            throw new HttpError(400, "map must name the map to bake; to preview a file, use /v1/previews/files");
        }
        LoadedMap loaded = maps.named(name);
        GameMap map = loaded.level().map();
        if (map.layers() != null) {
            throw new HttpError(
                    400, "a layered grid has no navmesh to bake, and an agent's size changes no path on it");
        }
        String agent = agentName(fields, loaded.level());
        Agent old = map.forAgent(agent).agentOrDefault();
        Agent size;
        try {
            size = new Agent(
                    numberOr(old.radius(), fields, "radius"),
                    numberOr(old.height(), fields, "height"),
                    numberOr(old.climb(), fields, "climb"),
                    numberOr(old.slope(), fields, "slope"),
                    old.cellSize());
        } catch (IllegalArgumentException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        }
        return start(loaded.name(), new ResizedAgent(map, agent, size, loaded.settingsFile()));
    }

    private static double numberOr(double fallback, JsonFields fields, String name) {
        return fields.has(name) ? fields.number(name) : fallback;
    }

    private Response upload(Request request) {
        try {
            BackgroundLoad.requireHeap(2L * request.body().remaining());
            DroppedFiles files = new DroppedFiles(Upload.files(request.body()));
            return start(FileNames.stem(files.levelName()), files);
        } catch (MapException e) {
            throw new HttpError(400, String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            throw new HttpError(413, Preview.NO_MEMORY);
        }
    }

    private Response start(String name, PreviewSource source) {
        Preview preview = previews.add(name, source);
        if (preview == null) {
            throw new HttpError(
                    429, PreviewStore.MAX_PENDING + " previews are waiting to be baked; try again when one is ready");
        }
        return Response.json(202, preview.toJson()).with("location", "/v1/previews/" + preview.id);
    }

    private Response status(Request request) {
        Preview preview = previews.find(request.parameter("id"));
        if (preview == null) {
            throw noSuchPreview();
        }
        return Response.json(200, preview.toJson());
    }

    private Response delete(Request request) {
        if (!previews.remove(request.parameter("id"))) {
            throw noSuchPreview();
        }
        return Response.noContent();
    }

    private static HttpError noSuchPreview() {
        return new HttpError(
                404, "there is no such preview, or it has expired; drop the file again, or bake the trial again");
    }

    private @Nullable LoadedMap baked(String id) {
        Preview preview = previews.find(id);
        if (preview == null && Preview.ID.matcher(id).matches()) {
            throw noSuchPreview();
        }
        if (preview != null && preview.map() == null) {
            throw new HttpError(409, "the preview is not ready; /v1/previews/" + preview.id + " says why");
        }
        return preview == null ? null : preview.map();
    }
}
