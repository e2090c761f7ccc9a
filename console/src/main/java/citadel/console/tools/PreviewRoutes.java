package citadel.console.tools;

import static citadel.server.http.Endpoint.Field.optional;
import static citadel.server.http.Endpoint.Field.required;

import citadel.console.api.JsonFields;
import citadel.console.api.ServedMaps;
import citadel.engine.maps.LoadedMap;
import citadel.io.FileNames;
import citadel.io.Poller;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.server.catalog.BackgroundLoad;
import citadel.server.http.Endpoint;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import java.time.Duration;

/** The routes that bake a level which is not in the catalog. Safe on any thread. */
public final class PreviewRoutes implements AutoCloseable {
    private static final Duration SWEEP = Duration.ofSeconds(5);
    private static final String BUSY = "Too many previews are waiting to be baked.";
    private static final String GONE = "There is no such preview, or it has expired.";
    private static final Endpoint.Field ID = required("id", String.class, "The preview's id.");
    private static final Endpoint.Shape SIZE = new Endpoint.Shape(
            "Trial",
            required("map", String.class, "The map to bake."),
            optional("agent", String.class, "The agent that gives the values which are left out."),
            optional("radius", Double.class, "How far paths keep from walls."),
            optional("height", Double.class, "The headroom that paths need."),
            optional("climb", Double.class, "The highest step."),
            optional("slope", Double.class, "The steepest walkable ground, in degrees."));
    private static final Endpoint.Shape FILES = new Endpoint.Shape(
            "PreviewFiles", required("file", byte[][].class, "The level, and each file that it refers to."));

    private static final Endpoint TRY_AGENT = Endpoint.of(
                    "POST /v1/previews", "tryAgent", "Bakes a map for another agent size, in the background.")
            .takes(SIZE)
            .answers(202, Preview.PreviewJson.class, "The new preview. `Location` has its URL.")
            .fails(429, BUSY);
    private static final Endpoint UPLOAD = Endpoint.of(
                    "POST /v1/previews/files", "previewFiles", "Cooks and bakes uploaded files, in the background.")
            .takes("multipart/form-data", FILES)
            .answers(202, Preview.PreviewJson.class, "The new preview. `Location` has its URL.")
            .fails(413, "The files are too large, or the server has too little memory to spare.")
            .fails(429, BUSY);
    private static final Endpoint STATUS = Endpoint.of(
                    "GET /v1/previews/{id}", "getPreview", "Gives a preview's progress.", ID)
            .answers(200, Preview.PreviewJson.class, "The preview.")
            .fails(404, GONE);
    private static final Endpoint DELETE = Endpoint.of(
                    "DELETE /v1/previews/{id}", "deletePreview", "Removes a preview, and cancels its bake.", ID)
            .with(204, "The preview is gone.", null)
            .fails(404, GONE);

    private final ServedMaps maps;
    private final PreviewStore previews;
    private final Poller sweeper = new Poller("preview-sweeper");

    /** Starts a thread that removes expired previews. */
    public PreviewRoutes(ServedMaps maps, PreviewStore previews) {
        this.maps = maps;
        this.previews = previews;
        sweeper.repeat(SWEEP, previews::sweep);
    }

    public void addTo(Router router) {
        router.add(TRY_AGENT, Workload.QUERY, this::tryAgent)
                .add(UPLOAD, Workload.HEAVY, Upload.MAX_BYTES, this::upload)
                .add(STATUS, Workload.LIGHT, this::status)
                .add(DELETE, Workload.LIGHT, this::delete);
    }

    @Override
    public void close() {
        sweeper.close();
        previews.stopAll();
    }

    private Response tryAgent(Request request) {
        JsonFields fields = JsonFields.of(request, SIZE);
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
        String agent = ServedMaps.agentOf(loaded.level(), fields.text("agent"));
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

    private Response start(String name, Preview.Source source) {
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
            throw PreviewStore.noSuchPreview();
        }
        return Response.json(200, preview.toJson());
    }

    private Response delete(Request request) {
        if (!previews.remove(request.parameter("id"))) {
            throw PreviewStore.noSuchPreview();
        }
        return Response.noContent();
    }
}
