package citadel.console.api;

import static citadel.console.api.ServedMaps.MAP;
import static citadel.server.http.Endpoint.Field.optional;
import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportJson;
import citadel.console.preview.Png;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.SkippedFile;
import citadel.map.Agent;
import citadel.server.http.Endpoint;
import citadel.server.http.HttpError;
import citadel.server.http.Json;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import citadel.spatial.Level;
import citadel.spatial.layered.LayeredNavigator;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The list of maps, and what can be read or downloaded of each. */
public final class CatalogRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogRoutes.class);
    private static final String GLB = "model/gltf-binary";

    private static final Endpoint.Field AGENT =
            optional("agent", String.class, "One of the map's agent sizes.").with("default", Agent.DEFAULT_NAME);
    private static final Endpoint.Field REVISION =
            optional("revision", String.class, "Ignored. It lets a page give each version its own URL.");

    private static final Endpoint LIST = Endpoint.of(
                    "GET /v1/maps", "listMaps", "Lists the maps and the skipped files.")
            .answers(200, CatalogJson.class, "The catalog.")
            .tagged();
    private static final Endpoint DESCRIBE = Endpoint.of(
                    "GET /v1/maps/{map}", "getMap", "Describes one map.", MAP, AGENT, REVISION)
            .strict()
            .answers(200, MapJson.class, "The map, with that agent's navmesh.")
            .tagged();
    private static final Endpoint THUMBNAIL = Endpoint.of(
                    "GET /v1/maps/{map}/thumbnail.png",
                    "getThumbnail",
                    "Draws the lowest floors from above.",
                    MAP,
                    REVISION)
            .sends("image/png", "A picture whose longer side is 512 pixels.")
            .tagged()
            .fails(501, "This Java has no `java.desktop` module.");
    private static final Endpoint GEOMETRY = Endpoint.of(
                    "GET /v1/maps/{map}/geometry.glb",
                    "getGeometry",
                    "Downloads the collision and the ground.",
                    MAP,
                    REVISION)
            .sends(GLB, "A mesh for each surface. A node's `extras` has `surface` (empty for none) and `ground`.")
            .tagged();
    private static final Endpoint NAVMESH = Endpoint.of(
                    "GET /v1/maps/{map}/navmesh.glb", "getNavmesh", "Downloads a navmesh.", MAP, AGENT, REVISION)
            .strict()
            .sends(
                    GLB,
                    "The node `navmesh`, whose triangles have the float attributes `_ISLAND` and `_COST`, and the"
                            + " node `outlines`, with the polygons' edges as lines.")
            .tagged()
            .fails(404, "The map has no navmesh for that agent. A layered grid never has one.");
    private static final Endpoint LAYERS = Endpoint.of(
                    "GET /v1/maps/{map}/layers", "getLayers", "Downloads the cells of a layered grid.", MAP, REVISION)
            .answers(200, LayersJson.class, "The cells.")
            .tagged()
            .fails(404, "The map is not a layered grid.");

    /**
     * All the maps.
     *
     * @param skipped the level files that could not be used
     * @param revision changes whenever anything else here does, and at a restart
     */
    record CatalogJson(List<Json.Text<MapJson>> maps, List<SkippedFileJson> skipped, String revision) {}

    /**
     * A level file that could not be used. Paths are given without that of `maps_dir`.
     *
     * @param map the name that its map would have had
     */
    record SkippedFileJson(String file, @Nullable String map, String reason) {}

    /**
     * What `citadel inspect --json` prints, and a revision.
     *
     * @param revision changes when the map is reloaded, and at a restart
     */
    record MapJson(@JsonUnwrapped ReportJson report, String revision) {}

    private final ServedMaps maps;
    private final MapVersions versions = new MapVersions();

    public CatalogRoutes(ServedMaps maps) {
        this.maps = maps;
    }

    public void addTo(Router router) {
        router.add(LIST, Workload.QUERY, this::list)
                .add(DESCRIBE, Workload.QUERY, this::describe)
                .add(THUMBNAIL, Workload.PICTURES, this::thumbnail)
                .add(GEOMETRY, Workload.HEAVY, this::geometry)
                .add(NAVMESH, Workload.HEAVY, this::navmesh)
                .add(LAYERS, Workload.HEAVY, this::layers);
    }

    private Response list(Request request) {
        MapCatalog catalog = maps.catalog();
        StringBuilder state = new StringBuilder();
        List<Json.Text<MapJson>> entries = new ArrayList<>();
        for (String name : catalog.names()) {
            LoadedMap map = Objects.requireNonNull(catalog.find(name));
            entries.add(entry(map, Agent.DEFAULT_NAME));
            state.append(versions.of(map).revision);
        }
        List<SkippedFileJson> skipped =
                catalog.skipped().stream().map(CatalogRoutes::withoutFolder).toList();
        UUID revision = UUID.nameUUIDFromBytes(state.append(skipped).toString().getBytes(UTF_8));
        return Response.json(200, new CatalogJson(entries, skipped, revision.toString()))
                .tagged();
    }

    /** Only the log shows where the server keeps its files. The reason may hold the path of a companion file too. */
    private static SkippedFileJson withoutFolder(SkippedFile file) {
        String folder = file.path().substring(0, file.path().lastIndexOf(File.separatorChar) + 1);
        String reason = folder.length() > 1
                ? file.reason().replaceAll("(?<![\\w./\\\\])" + Pattern.quote(folder), "")
                : file.reason();
        return new SkippedFileJson(file.path().substring(folder.length()), file.map(), reason);
    }

    private Response describe(Request request) {
        LoadedMap map = maps.of(request);
        return Response.json(200, entry(map, agent(map, request))).tagged();
    }

    private Json.Text<MapJson> entry(LoadedMap map, String agent) {
        MapVersions.Version version = versions.of(map);
        // The key has the name, because two names may share a level, as a preview that changes nothing does.
        return version.cached(
                "report/" + map.name() + "/" + agent,
                () -> ReportJson.WRITER.write(new MapJson(ReportJson.of(report(map, agent)), version.revision)));
    }

    private Response thumbnail(Request request) {
        LoadedMap map = maps.of(request);
        return versions.of(map).cached("thumbnail", () -> {
            try {
                return Response.of(200, "image/png", Png.thumbnail(report(map, Agent.DEFAULT_NAME)))
                        .tagged();
            } catch (LinkageError | InternalError e) {
                LOG.debug("no thumbnail", e);
                return Response.error(501, "this Java cannot draw; thumbnails need its java.desktop module");
            }
        });
    }

    private Response geometry(Request request) {
        LoadedMap map = maps.of(request);
        return glb(map, "geometry", () -> GeometryGlb.of(map.level().map()));
    }

    private Response navmesh(Request request) {
        LoadedMap map = maps.of(request);
        String agent = agent(map, request);

        Level level = map.level();
        if (level.layered() != null) {
            throw new HttpError(404, "a layered grid needs no navmesh; its cells are at /v1/maps/{map}/layers");
        }
        if (level.navmesh(agent) == null) {
            throw new HttpError(404, "the map has no navmesh for agent " + HttpError.quote(agent));
        }
        return glb(
                map, "navmesh/" + agent, () -> NavmeshGlb.of(level.map().forAgent(agent), level.walkableArea(agent)));
    }

    private Response layers(Request request) {
        LoadedMap map = maps.of(request);
        LayeredNavigator navigator = map.level().layered();
        if (navigator == null) {
            throw new HttpError(404, "the map is not a layered grid");
        }
        return versions.of(map)
                .cached(
                        "layers",
                        () -> Response.json(200, LayersJson.of(navigator)).tagged());
    }

    private Response glb(LoadedMap map, String key, Supplier<byte[]> file) {
        return versions.of(map)
                .cached(key, () -> Response.of(200, GLB, file.get()).tagged());
    }

    private static String agent(LoadedMap map, Request request) {
        return ServedMaps.agentOf(map.level(), request.option(AGENT.name()));
    }

    private static MapReport report(LoadedMap map, String agent) {
        return MapReport.of(map.name(), map.level(), agent, map.notes(), map.bakeFailures());
    }
}
