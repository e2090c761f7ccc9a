package citadel.console.inspect;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;

import citadel.map.Agent;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.server.http.Json;
import citadel.spatial.Level;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A report on a map. The keys that `map_info` also has mean the same here.
 *
 * @param extentMin the lowest corner of the collision and the ground. A 2D map's bounds cover only its walls
 * @param tileSize the width and depth of a tile. Only a 2D map has them
 * @param agent the size of the agent whose navmesh is described
 * @param layers null unless the map is a layered grid
 * @param notes what was assumed or left out when the level was read
 */
public record ReportJson(
        String name,
        int vertexCount,
        int triangleCount,
        Vec3 boundsMin,
        Vec3 boundsMax,
        Vec3 extentMin,
        Vec3 extentMax,
        UpAxis up,
        double unitsPerMeter,
        @Nullable List<Number> tileSize,
        AgentSize agent,
        List<AgentJson> agents,
        List<MapReport.Surface> surfaces,
        List<OffMeshLink> links,
        List<MarkerJson> markers,
        @Nullable NavmeshJson navmesh,
        @Nullable GridStatistics layers,
        List<String> notes,
        List<MapWarning> warnings) {
    /** Writes vectors as floats, as maps hold them. A double would show 0.1 as 0.10000000149. */
    public static final Json WRITER = new Json(coordinate -> (float) coordinate);

    private static final int MAX_ISLANDS = 100;

    public record AgentSize(float radius, float height, float climb, float slope) {
        AgentSize(Agent agent) {
            this((float) agent.radius(), (float) agent.height(), (float) agent.climb(), (float) agent.slope());
        }
    }

    public record AgentJson(String name, @JsonUnwrapped AgentSize size, boolean hasNavmesh) {}

    /**
     * A named place or volume.
     *
     * @param rotation a quaternion: x, y, z, w
     * @param points the points of a line or a polygon
     * @param island null if the marker is off the navmesh
     */
    public record MarkerJson(
            String name,
            String type,
            Vec3 position,
            List<Number> rotation,
            Vec3 size,
            @JsonInclude(NON_EMPTY) List<Vec3> points,
            Map<String, ?> properties,
            @Nullable Integer island) {}

    /**
     * The walkable ground.
     *
     * @param islands the 100 largest
     */
    public record NavmeshJson(float walkableAreaM2, int islandCount, List<IslandJson> islands) {}

    public record IslandJson(int id, float areaM2) {}

    public static ReportJson of(MapReport report) {
        GameMap map = report.map();
        Level level = report.level();
        Bounds extent = MapReport.extentOf(map);
        Grid grid = map.grid();
        return new ReportJson(
                report.name(),
                map.collision().vertexCount(),
                map.collision().triangleCount(),
                map.bounds().min(),
                map.bounds().max(),
                extent.min(),
                extent.max(),
                map.requireFrame().up(),
                map.requireFrame().unitsPerMeter(),
                grid == null ? null : List.of(grid.cellWidth(), grid.cellDepth()),
                new AgentSize(map.agentOrDefault()),
                level.agentNames().stream()
                        .map(name -> new AgentJson(
                                name,
                                new AgentSize(Objects.requireNonNull(level.agent(name))),
                                level.navmesh(name) != null))
                        .toList(),
                report.surfaces(),
                map.links(),
                report.markers().stream().map(ReportJson::marker).toList(),
                report.walkable() == null ? null : navmesh(report.islandAreas()),
                report.layers(),
                report.notes(),
                report.warnings());
    }

    public String toPrettyString() {
        return WRITER.tree(this).toPrettyString();
    }

    private static NavmeshJson navmesh(double[] areas) {
        List<IslandJson> largest = IntStream.range(0, Math.min(areas.length, MAX_ISLANDS))
                .mapToObj(i -> new IslandJson(i + 1, (float) areas[i]))
                .toList();
        return new NavmeshJson((float) Arrays.stream(areas).sum(), areas.length, largest);
    }

    private static MarkerJson marker(PlacedMarker placed) {
        Marker marker = placed.marker();
        Marker.Rotation turn = marker.rotation();
        return new MarkerJson(
                marker.name(),
                marker.type(),
                marker.position(),
                List.of(turn.x(), turn.y(), turn.z(), turn.w()),
                marker.size(),
                marker.points(),
                marker.properties(),
                placed.isOnNavmesh() ? placed.island() : null);
    }
}
