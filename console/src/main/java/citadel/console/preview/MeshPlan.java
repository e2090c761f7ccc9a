package citadel.console.preview;

import static citadel.console.inspect.ReportFormat.number;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportFormat;
import citadel.console.preview.FloorSelection.Visibility;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.WalkableArea;
import citadel.spatial.nav.Navigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws one floor of a level that is made of triangles, with a colour for each island of its navmesh. */
final class MeshPlan extends FloorPlan {
    private final GameMap map;
    private final FloorSelection floors;
    /** True if all floors are drawn, because with no navmesh and no height they cannot be told apart. */
    private final boolean whole;
    /** The islands in the picture, in ascending order. */
    private final List<Integer> islandsDrawn = new ArrayList<>();

    MeshPlan(MapReport report, Drawing.Format format, @Nullable Double height) {
        super(report, format, "Marker", OptionalDouble.empty(), 0);
        map = report.map();
        whole = report.walkable() == null && height == null && map.grid() == null;
        floors = selectFloors(report.walkable(), height);
    }

    private FloorSelection selectFloors(@Nullable WalkableArea area, @Nullable Double height) {
        if (map.grid() != null) {
            return new FloorAtHeight(map, view, area, 0);
        }
        if (height != null) {
            return new FloorAtHeight(map, view, area, height);
        }
        return area != null
                ? new LowestFloors(view, map.agentOrDefault(), area)
                : new FloorAtHeight(
                        map, view, null, view.elevation(map.collision().bounds().min()));
    }

    @Override
    String subtitle() {
        String walkable = report.islandCount() == 0
                ? "no navmesh"
                : number(Arrays.stream(report.islandAreas()).sum()) + " m² walkable in "
                        + ReportFormat.count(report.islandCount(), "island");
        return (whole ? "all storeys" : floors.description()) + "  ·  " + walkable
                + ReportFormat.forAgent(report.agent());
    }

    @Override
    boolean isOnFloor(Vec3 point) {
        return map.grid() != null
                || report.walkable() == null
                || Math.abs(view.elevation(point) - floors.floorAt(point))
                        <= map.agentOrDefault().height();
    }

    @Override
    void drawLevel() {
        NavigableMap<Integer, List<float[]>> shown = polygonsByIsland(Visibility.SHOWN);
        NavigableMap<Integer, List<float[]>> below = polygonsByIsland(Visibility.BELOW);
        Stream.concat(shown.keySet().stream(), below.keySet().stream())
                .distinct()
                .sorted()
                .forEach(islandsDrawn::add);
        CrossSection section = new CrossSection(map, view, floors, whole);
        drawing.fill("unwalkable", section.unwalkable, Palette.UNWALKABLE);
        TriangleMesh ground = map.ground();
        drawing.fill(
                "floor",
                IntStream.range(0, ground.triangleCount())
                        .mapToObj(triangle -> view.outline(CrossSection.corners(ground, triangle)))
                        .toList(),
                Palette.FLOOR);
        below.forEach((island, outlines) -> drawing.fill("below", outlines, Palette.faded(colour(island))));
        drawing.fill("solid", section.solids, Palette.SOLID);
        Agent agent = map.agentOrDefault();
        if (map.grid() == null) {
            // The navmesh stops a radius short of each wall. Widened again, it is the floor, and hides the ceilings.
            List<float[]> edges = shown.values().stream()
                    .flatMap(List::stream)
                    .map(Outlines::closed)
                    .toList();
            drawing.stroke("floor", edges, Palette.FLOOR, 2 * agent.radius() * view.scale);
        }
        double wallWidth = Math.max(0.8, Math.min(2, agent.radius() * view.scale / 3));
        drawing.stroke("wall", section.walls, Palette.INK, wallWidth);
        // Over the walls, since a face that is walked over, such as the riser of a stair, is no wall.
        shown.descendingMap().forEach((island, outlines) -> drawing.fill("island-" + island, outlines, colour(island)));
        drawing.stroke("wall", section.ledges, Palette.INK, wallWidth);
        legend.area(Palette.SOLID, "Wall or obstacle");
        if (!section.unwalkable.isEmpty()) {
            legend.area(Palette.UNWALKABLE, whole ? "Not walkable" : "Too steep");
        }
        explainIslands(shown, below);
    }

    private NavigableMap<Integer, List<float[]>> polygonsByIsland(Visibility visibility) {
        NavigableMap<Integer, List<float[]>> islands = new TreeMap<>();
        WalkableArea area = report.walkable();
        for (int polygon = 0; area != null && polygon < area.polygonCount(); polygon++) {
            if (floors.visibility(polygon) == visibility) {
                List<Vec3> corners = area.corners(polygon);
                islands.computeIfAbsent(area.islandOf(polygon), island -> new ArrayList<>())
                        .add(view.outline(corners));
            }
        }
        return islands;
    }

    private int colour(int island) {
        return Palette.island(Collections.binarySearch(islandsDrawn, island));
    }

    private void explainIslands(NavigableMap<Integer, List<float[]>> shown, Map<Integer, List<float[]>> below) {
        double[] areas = report.islandAreas();
        if (!shown.isEmpty()) {
            legend.area(
                    Palette.FLOOR,
                    map.rules().unwalkable().isEmpty() ? "Too near a wall or edge" : "Unwalkable, or near an edge");
        }
        shown.keySet().stream()
                .limit(Palette.ISLAND_COLOURS)
                .forEach(island ->
                        legend.area(colour(island), "Island " + island + ": " + number(areas[island - 1]) + " m²"));
        if (shown.size() > Palette.ISLAND_COLOURS) {
            legend.remark(
                    "and " + ReportFormat.count(shown.size() - Palette.ISLAND_COLOURS, "smaller island"),
                    Palette.FAINT_INK);
        }
        below.keySet().stream()
                .findFirst()
                .ifPresent(island -> legend.area(Palette.faded(colour(island)), "Lower ground (paler)"));
        WalkableArea area = report.walkable();
        if (area != null
                && IntStream.range(0, area.polygonCount())
                        .anyMatch(polygon -> floors.visibility(polygon) == Visibility.HIDDEN)) {
            legend.remark("Other floors are hidden; --height chooses which to show.", Palette.FAINT_INK);
        }
        legend.gap();
    }

    @Override
    PlanPath findPath(PlanPath.Place start, PlanPath.Place goal, boolean surf) {
        Navigator navigator = report.level().navigator(report.agent());
        if (navigator == null) {
            return new PlanPath(start, goal, List.of(), "none, as the level has no navmesh");
        }
        PathResult result = navigator.findPath(start.point(), goal.point(), false);
        if (!(result instanceof PathResult.Route route)) {
            return new PlanPath(
                    start, goal, List.of(), "none, as " + reason((PathResult.Failure) result, navigator, start, goal));
        }
        List<Vec3> points = new ArrayList<>(List.of(start.point()));
        double length = 0;
        for (Vec3 corner : route.points()) {
            length += corner.distanceTo(points.get(points.size() - 1));
            points.add(corner);
        }
        double meter = map.requireFrame().unitsPerMeter();
        String inUnits = meter == 1 ? "" : " (" + number(length) + " units)";
        return new PlanPath(start, goal, points, number(length / meter) + " m" + inUnits);
    }

    private static String reason(
            PathResult.Failure failure, Navigator navigator, PlanPath.Place start, PlanPath.Place goal) {
        return switch (failure) {
            case NO_NAVMESH -> "there is no navmesh";
            case START_OFF_MESH -> "the start is off the navmesh" + nearestGround(navigator, start);
            case GOAL_OFF_MESH -> "the goal is off the navmesh" + nearestGround(navigator, goal);
            case UNREACHABLE -> "the goal is unreachable, on another island";
        };
    }

    /** Names the nearest ground, because a plan cannot show that an end is at the wrong height. */
    private static String nearestGround(Navigator navigator, PlanPath.Place end) {
        return "; the nearest ground is "
                + ReportFormat.point(Objects.requireNonNull(navigator.nearestPoint(end.point())));
    }

    @Override
    void drawRoute(List<Vec3> points) {
        List<float[]> here = new ArrayList<>();
        List<float[]> elsewhere = new ArrayList<>();
        for (int i = 1; i < points.size(); i++) {
            List<Vec3> leg = points.subList(i - 1, i + 1);
            (isOnFloor(FloorSelection.centre(leg)) ? here : elsewhere).add(view.outline(leg));
        }
        here.forEach(labels::avoid);
        drawing.dash("path-elsewhere", elsewhere, Palette.PATH, 2);
        drawing.stroke("halo", here, Palette.PAGE, 5);
        drawing.stroke("path", here, Palette.PATH, 3);
        if (!elsewhere.isEmpty()) {
            legend.line(Palette.PATH, true, "Path on another storey");
        }
    }
}
