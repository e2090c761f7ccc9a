package citadel.console.inspect;

import static citadel.console.inspect.ReportFormat.some;

import citadel.map.Agent;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Note;
import citadel.map.OffMeshLink;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.server.catalog.StrayLinks;
import citadel.spatial.Level;
import citadel.spatial.WalkableArea;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.Navigator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The facts about one level. {@link ReportText} and {@link ReportJson} write them out.
 *
 * @param agent the one whose navmesh is described
 * @param map as that agent has it
 * @param notes what was assumed or left out in reading the level
 * @param walkable null if the agent has no navmesh
 * @param layers null unless the map is a layered grid
 */
public record MapReport(
        String name,
        Level level,
        String agent,
        GameMap map,
        List<String> notes,
        @Nullable WalkableArea walkable,
        @Nullable GridStatistics layers,
        List<PlacedMarker> markers,
        List<MapWarning> warnings) {

    /** A named surface. Only collision triangles are counted, so a surface of a 2D map's ground may have none. */
    public record Surface(String name, int triangleCount, double cost, boolean walkable) {}

    /** {@code bakeFailures} says, by agent, why it has no navmesh. */
    public static MapReport of(
            String name, Level level, String agent, List<Note> all, Map<String, String> bakeFailures) {
        List<String> notes =
                all.stream().filter(note -> !note.isWarning()).map(Note::text).toList();
        List<MapWarning> warnings = new ArrayList<>();
        all.stream()
                .filter(Note::isWarning)
                .forEach(note -> warnings.add(new MapWarning(MapWarning.Kind.COLLISION_IN_DOUBT, note.text())));
        GameMap map = level.map().forAgent(agent);
        LayeredNavigator layered = level.layered();
        GridStatistics statistics = null;
        if (layered != null) {
            statistics = GridStatistics.of(map, layered.layers());
            warnings.addAll(GridChecks.of(map, layered, statistics));
        } else {
            ScaleCheck.check(map).ifPresent(warnings::add);
            bakeFailures.forEach((failed, reason) -> warnings.add(new MapWarning(
                    MapWarning.Kind.NO_NAVMESH,
                    "no navmesh" + (failed.equals(Agent.DEFAULT_NAME) ? "" : " for agent " + failed) + ", so no paths: "
                            + reason)));
        }
        Navigator navigator = layered == null ? level.navmesh(agent) : null;
        if (navigator == null) {
            List<PlacedMarker> unplaced =
                    map.markers().stream().map(PlacedMarker::nowhere).toList();
            return new MapReport(name, level, agent, map, notes, null, statistics, unplaced, List.copyOf(warnings));
        }
        WalkableArea area = level.walkableArea(agent);
        // The ground beside a solid object is a radius away from it.
        double tolerance = Math.max(
                map.agentOrDefault().climb(), 1.5 * map.agentOrDefault().radius());
        List<PlacedMarker> markers = map.markers().stream()
                .map(marker -> PlacedMarker.place(marker, navigator, area, tolerance))
                .toList();
        warnOfStrays(markers, navigator, warnings);
        warnOfGroups(markers, linkedIslands(map, area), warnings);
        List<String> strayLinks = StrayLinks.of(level, agent);
        if (!strayLinks.isEmpty()) {
            warnings.add(new MapWarning(MapWarning.Kind.LINK_OFF_NAVMESH, some(strayLinks, ". ", stray -> stray)));
        }
        return new MapReport(name, level, agent, map, notes, area, null, markers, List.copyOf(warnings));
    }

    private static void warnOfStrays(List<PlacedMarker> markers, Navigator navigator, List<MapWarning> warnings) {
        List<PlacedMarker> strays =
                markers.stream().filter(placed -> !placed.isOnNavmesh()).toList();
        if (!strays.isEmpty()) {
            String places = some(
                    strays,
                    "; ",
                    stray -> ReportFormat.label(stray.marker()) + " at " + ReportFormat.point(stray.standpoint())
                            + ", whose nearest ground is "
                            + ReportFormat.point(Objects.requireNonNull(navigator.nearestPoint(stray.standpoint()))));
            warnings.add(new MapWarning(
                    MapWarning.Kind.MARKER_OFF_NAVMESH,
                    ReportFormat.count(strays.size(), "marker") + " off the navmesh, where no path starts or ends: "
                            + places));
        }
    }

    /** For each island, the first of those that links join it to, in either direction. */
    private static int[] linkedIslands(GameMap map, WalkableArea area) {
        int[] first = IntStream.rangeClosed(0, area.islandCount()).toArray();
        for (OffMeshLink link : map.links()) {
            int from = first[area.islandAt(link.from())];
            int to = first[area.islandAt(link.to())];
            if (from != to && from != WalkableArea.NO_ISLAND && to != WalkableArea.NO_ISLAND) {
                Arrays.setAll(first, i -> first[i] == Math.max(from, to) ? Math.min(from, to) : first[i]);
            }
        }
        return first;
    }

    private static void warnOfGroups(List<PlacedMarker> markers, int[] linked, List<MapWarning> warnings) {
        Map<Integer, List<PlacedMarker>> groups = markers.stream()
                .filter(PlacedMarker::isOnNavmesh)
                .collect(Collectors.groupingBy(placed -> linked[placed.island()], TreeMap::new, Collectors.toList()));
        if (groups.size() > 1) {
            String listing = some(
                    List.copyOf(groups.entrySet()),
                    "; ",
                    group -> "island " + group.getKey() + " has "
                            + some(group.getValue(), ", ", placed -> ReportFormat.label(placed.marker())));
            warnings.add(new MapWarning(
                    MapWarning.Kind.MARKERS_UNREACHABLE,
                    "markers in " + groups.size() + " groups cannot reach each other: " + listing
                            + "; look for a gap too narrow or a step too high for the agent"));
        }
    }

    public int islandCount() {
        return walkable == null ? 0 : walkable.islandCount();
    }

    /** The area of each island in square metres, from island 1 on. */
    public double[] islandAreas() {
        double meter = map().requireFrame().unitsPerMeter();
        WalkableArea area = walkable;
        return area == null
                ? new double[0]
                : IntStream.rangeClosed(1, area.islandCount())
                        .mapToDouble(island -> area.islandArea(island) / (meter * meter))
                        .toArray();
    }

    List<Surface> surfaces() {
        Surfaces surfaces = map().surfaces();
        int[] counts = new int[surfaces.names().size() + 1];
        for (int triangle = 0; triangle < map().collision().triangleCount(); triangle++) {
            counts[surfaces.idOf(triangle)]++;
        }
        return IntStream.range(1, counts.length)
                .mapToObj(id -> {
                    String surface = surfaces.names().get(id - 1);
                    return new Surface(
                            surface,
                            counts[id],
                            map.surfaceCosts().getOrDefault(surface, 1.0),
                            !map.rules().unwalkable().contains(surface));
                })
                .toList();
    }

    /** The bounding box of a map's collision and ground. A 2D map's own bounds cover only its walls. */
    public static Bounds extentOf(GameMap map) {
        return Stream.of(map.collision(), map.ground())
                .filter(mesh -> mesh.triangleCount() > 0)
                .map(TriangleMesh::bounds)
                .reduce((a, b) -> new Bounds(byAxis(Math::min, a.min(), b.min()), byAxis(Math::max, a.max(), b.max())))
                .orElse(Bounds.EMPTY);
    }

    private static Vec3 byAxis(DoubleBinaryOperator choose, Vec3 a, Vec3 b) {
        return new Vec3(
                choose.applyAsDouble(a.x(), b.x()),
                choose.applyAsDouble(a.y(), b.y()),
                choose.applyAsDouble(a.z(), b.z()));
    }
}
