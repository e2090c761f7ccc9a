package citadel.console.inspect;

import citadel.map.Agent;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Objects;

/** A report for programs. The keys that {@code map_info} also has mean the same here. */
public final class ReportJson {
    private static final int MAX_ISLANDS = 100;

    private ReportJson() {}

    public static ObjectNode of(MapReport report) {
        GameMap map = report.map();
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put("name", report.name());
        json.put("vertex_count", map.collision().vertexCount());
        json.put("triangle_count", map.collision().triangleCount());
        json.set("bounds_min", vector(map.bounds().min()));
        json.set("bounds_max", vector(map.bounds().max()));
        Bounds extent = Extent.of(map);
        json.set("extent_min", vector(extent.min()));
        json.set("extent_max", vector(extent.max()));
        json.put("up", map.requireFrame().up().label());
        json.put("units_per_meter", map.requireFrame().unitsPerMeter());
        Grid grid = map.grid();
        json.set(
                "tile_size",
                grid == null ? null : json.arrayNode().add(grid.cellWidth()).add(grid.cellDepth()));
        describe(map.agentOrDefault(), json.putObject("agent"));
        ArrayNode agents = json.putArray("agents");
        for (String name : report.level().agentNames()) {
            ObjectNode agent = agents.addObject().put("name", name);
            describe(Objects.requireNonNull(report.level().agent(name)), agent);
            agent.put("has_navmesh", report.level().navmesh(name) != null);
        }
        ArrayNode surfaces = json.putArray("surfaces");
        for (MapReport.Surface surface : report.surfaces()) {
            surfaces.addObject()
                    .put("name", surface.name())
                    .put("triangle_count", surface.triangleCount())
                    .put("cost", surface.cost())
                    .put("walkable", surface.walkable());
        }
        ArrayNode links = json.putArray("links");
        map.links().forEach(link -> describe(link, links.addObject()));
        ArrayNode markers = json.putArray("markers");
        report.markers().forEach(marker -> describe(marker, markers.addObject()));
        json.set("navmesh", report.walkable() == null ? null : navmesh(report.islandAreas()));
        json.set("layers", report.layers() == null ? null : layers(report.layers()));
        report.notes().forEach(json.putArray("notes")::add);
        ArrayNode warnings = json.putArray("warnings");
        for (MapWarning warning : report.warnings()) {
            warnings.addObject().put("code", warning.kind().code()).put("message", warning.message());
        }
        return json;
    }

    private static ObjectNode layers(GridStatistics figures) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("columns", figures.layers().columns())
                .put("rows", figures.layers().rows())
                .put("open", figures.open());
        ArrayNode heights = json.putArray("heights");
        figures.heights()
                .forEach((height, cells) ->
                        heights.addObject().put("height", height).put("cells", cells));
        json.put("water", figures.water())
                .put("ledges", figures.ledges())
                .put("blocked", figures.blocked())
                .put("walled", figures.walled())
                .put("forced", figures.forced());
        figures.entities().forEach(json.putObject("entities")::put);
        return json;
    }

    private static ObjectNode navmesh(double[] areas) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        json.put("walkable_area_m2", (float) Arrays.stream(areas).sum());
        json.put("island_count", areas.length);
        ArrayNode islands = json.putArray("islands");
        for (int i = 0; i < Math.min(areas.length, MAX_ISLANDS); i++) {
            islands.addObject().put("id", i + 1).put("area_m2", (float) areas[i]);
        }
        return json;
    }

    private static void describe(Agent agent, ObjectNode json) {
        json.put("radius", (float) agent.radius())
                .put("height", (float) agent.height())
                .put("climb", (float) agent.climb())
                .put("slope", (float) agent.slope());
    }

    private static void describe(OffMeshLink link, ObjectNode json) {
        json.set("from", vector(link.from()));
        json.set("to", vector(link.to()));
        json.put("two_way", link.twoWay()).put("cost", link.cost());
    }

    private static void describe(PlacedMarker placed, ObjectNode json) {
        Marker marker = placed.marker();
        Marker.Rotation turn = marker.rotation();
        json.put("name", marker.name()).put("type", marker.type());
        json.set("position", vector(marker.position()));
        json.putArray("rotation").add(turn.x()).add(turn.y()).add(turn.z()).add(turn.w());
        json.set("size", vector(marker.size()));
        if (!marker.points().isEmpty()) {
            json.putArray("points")
                    .addAll(marker.points().stream().map(ReportJson::vector).toList());
        }
        json.putPOJO("properties", marker.properties());
        json.put("island", placed.isOnNavmesh() ? Integer.valueOf(placed.island()) : null);
    }

    /** Maps hold floats, and a double would show 0.1 as 0.10000000149. */
    private static ArrayNode vector(Vec3 vector) {
        return JsonNodeFactory.instance
                .arrayNode()
                .add((float) vector.x())
                .add((float) vector.y())
                .add((float) vector.z());
    }
}
