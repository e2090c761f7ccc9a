package citadel.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportJson;
import citadel.console.preview.Thumbnail;
import citadel.engine.maps.LoadedMap;
import citadel.engine.maps.MapCatalog;
import citadel.engine.maps.SkippedFile;
import citadel.map.Agent;
import citadel.server.http.HttpError;
import citadel.server.http.Request;
import citadel.server.http.Response;
import citadel.server.http.Router;
import citadel.server.http.Workload;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.Navmesh;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.File;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The list of maps, and what can be read or downloaded of each. */
public final class CatalogRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogRoutes.class);
    private static final String GLB = "model/gltf-binary";

    private final ServedMaps maps;
    private final MapVersions versions = new MapVersions();

    public CatalogRoutes(ServedMaps maps) {
        this.maps = maps;
    }

    public void addTo(Router router) {
        router.add("GET", "/v1/maps", this::list)
                .add("GET", "/v1/maps/{map}", this::describe)
                .add("GET", "/v1/maps/{map}/thumbnail.png", Workload.PICTURES, this::thumbnail)
                .add("GET", "/v1/maps/{map}/geometry.glb", Workload.HEAVY, this::geometry)
                .add("GET", "/v1/maps/{map}/navmesh.glb", Workload.HEAVY, this::navmesh)
                .add("GET", "/v1/maps/{map}/layers", Workload.HEAVY, this::layers);
    }

    private Response list(Request request) {
        MapCatalog catalog = maps.catalog();
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        StringBuilder state = new StringBuilder();
        ArrayNode entries = json.putArray("maps");
        for (String name : catalog.names()) {
            LoadedMap map = Objects.requireNonNull(catalog.find(name));
            entries.addRawValue(new RawValue(entry(map, Agent.DEFAULT_NAME)));
            state.append(versions.of(map).revision);
        }
        ArrayNode skipped = json.putArray("skipped");
        for (SkippedFile file : catalog.skipped()) {
            describeWithoutFolder(file, skipped.addObject());
        }
        UUID revision = UUID.nameUUIDFromBytes(state.append(skipped).toString().getBytes(UTF_8));
        return Response.json(200, json.put("revision", revision.toString())).tagged();
    }

    /** Where the server keeps its files is for its log. The reason may name a companion file by its path too. */
    private static void describeWithoutFolder(SkippedFile file, ObjectNode json) {
        String folder = file.path().substring(0, file.path().lastIndexOf(File.separatorChar) + 1);
        String reason = folder.length() > 1
                ? file.reason().replaceAll("(?<![\\w./\\\\])" + Pattern.quote(folder), "")
                : file.reason();
        json.put("file", file.path().substring(folder.length()))
                .put("map", file.map())
                .put("reason", reason);
    }

    private Response describe(Request request) {
        LoadedMap map = maps.of(request);
        return Response.of(200, Response.JSON, entry(map, agent(map, request)) + "\n")
                .tagged();
    }

    private String entry(LoadedMap map, String agent) {
        MapVersions.Version version = versions.of(map);
        // Two names may share a level, as a preview that changes nothing does.
        return version.text(
                map.name() + "/" + agent,
                () -> ReportJson.of(report(map, agent))
                        .put("revision", version.revision)
                        .toString());
    }

    private Response thumbnail(Request request) {
        LoadedMap map = maps.of(request);
        return versions.of(map).file("thumbnail", () -> {
            try {
                return Response.of(200, "image/png", Thumbnail.png(report(map, Agent.DEFAULT_NAME)))
                        .tagged();
            } catch (LinkageError | InternalError e) {
                LOG.debug("no thumbnail", e);
                return Response.error(501, "this Java cannot draw; thumbnails need its java.desktop module");
            }
        });
    }

    private Response geometry(Request request) {
        LoadedMap map = maps.of(request);
        return versions.of(map)
                .file(
                        "geometry",
                        () -> Response.of(200, GLB, GeometryGlb.of(map.level().map()))
                                .tagged());
    }

    private Response navmesh(Request request) {
        LoadedMap map = maps.of(request);
        String agent = agent(map, request);
        Navmesh navigator = map.level().navmesh(agent);
        if (map.level().layered() != null) {
            throw new HttpError(404, "a layered grid needs no navmesh; its cells are at /v1/maps/{map}/layers");
        }
        if (navigator == null) {
            throw new HttpError(404, "the map has no navmesh for agent " + HttpError.quote(agent));
        }
        return versions.of(map)
                .file(
                        "navmesh/" + agent,
                        () -> Response.of(
                                        200,
                                        GLB,
                                        NavmeshGlb.of(map.level().map().forAgent(agent), navigator))
                                .tagged());
    }

    private Response layers(Request request) {
        LoadedMap map = maps.of(request);
        LayeredNavigator navigator = map.level().layered();
        if (navigator == null) {
            throw new HttpError(404, "the map is not a layered grid");
        }
        return versions.of(map)
                .file(
                        "layers",
                        () -> Response.of(200, Response.JSON, LayersJson.of(navigator))
                                .tagged());
    }

    private static String agent(LoadedMap map, Request request) {
        request.allowOptions("agent", "revision");
        return JsonArguments.agentOf(map.level(), request.option("agent"));
    }

    private static MapReport report(LoadedMap map, String agent) {
        return MapReport.of(map.name(), map.level(), agent, map.notes(), map.bakeFailures());
    }
}
