package citadel.console.preview;

import citadel.console.inspect.GridStatistics;
import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportFormat;
import citadel.console.preview.FloorSelection.Visibility;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import citadel.spatial.nav.WalkableArea;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws one storey of a level from above. */
public final class FloorPlan {
    private static final int MIN_PLAN_WIDTH = 360;

    private final MapReport report;
    private final GameMap map;
    private final Projection view;
    private final FloorSelection storey;
    /** With no navmesh and no height given, there is no telling one storey from another. */
    private final boolean whole;

    private final Drawing drawing;
    private final Legend legend;
    /** The islands in the picture, in ascending order. */
    private final List<Integer> islandsDrawn = new ArrayList<>();

    private FloorPlan(MapReport report, @Nullable Double height) {
        this.report = report;
        map = report.map();
        view = new Projection(map);
        whole = report.walkable() == null && height == null && map.grid() == null;
        storey = storey(map, view, report.walkable(), height);
        drawing = new Drawing(
                Projection.LEFT + Math.max(view.width, MIN_PLAN_WIDTH) + Legend.WIDTH,
                Projection.TOP + Math.max(view.height + Rulers.FOOTER, legendHeight(report.layers())),
                report.name());
        legend = new Legend(drawing);
    }

    private static int legendHeight(@Nullable GridStatistics layers) {
        // A plan of islands lists only so many.
        int moreRows = layers == null ? 0 : layers.heights().size() - Palette.ISLAND_COLOURS / 2;
        return Legend.HEIGHT + Math.max(0, moreRows) * Legend.ROW;
    }

    /** With no height, it shows the lowest floors. A 2D map has one storey, whatever the height. */
    public static Drawing draw(MapReport report, @Nullable Double height, @Nullable PlanPath trip) {
        FloorPlan plan = new FloorPlan(report, height);
        plan.drawHeading();
        plan.drawLevel();
        Rulers.draw(plan.drawing, plan.view, plan.map);
        new PlanAnnotations(report, plan.view, plan.storey, plan.drawing).draw(trip, plan.legend);
        return plan.drawing;
    }

    /** The lowest floors with no heading, rulers or markers. The legend is there, to the right of the view. */
    static Drawing levelAlone(MapReport report) {
        FloorPlan plan = new FloorPlan(report, null);
        plan.drawLevel();
        return plan.drawing;
    }

    private static FloorSelection storey(
            GameMap map, Projection view, @Nullable WalkableArea area, @Nullable Double height) {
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

    private void drawHeading() {
        String walkable = report.islandCount() == 0
                ? "no navmesh"
                : ReportFormat.number(Arrays.stream(report.islandAreas()).sum()) + " m² walkable in "
                        + ReportFormat.count(report.islandCount(), "island");
        drawing.text(ReportFormat.shortened(report.name(), 40), Projection.LEFT, 38, 24, Palette.INK);
        GridStatistics layers = report.layers();
        drawing.text(
                layers != null
                        ? "layered grid  ·  " + layers.size() + ", " + layers.open() + " open"
                        : (whole ? "all storeys" : storey.description()) + "  ·  " + walkable
                                + ReportFormat.forAgent(report.agent()),
                Projection.LEFT,
                60,
                13,
                Palette.FAINT_INK);
    }

    private void drawLevel() {
        if (report.layers() != null) {
            new GridCellPainter(report.layers(), view, drawing).draw(legend);
        } else {
            drawStorey();
        }
    }

    private void drawStorey() {
        NavigableMap<Integer, List<float[]>> shown = polygonsByIsland(Visibility.SHOWN);
        NavigableMap<Integer, List<float[]>> below = polygonsByIsland(Visibility.BELOW);
        Stream.concat(shown.keySet().stream(), below.keySet().stream())
                .distinct()
                .sorted()
                .forEach(islandsDrawn::add);
        CrossSection section = new CrossSection(map, view, storey, whole);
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
        explain(shown, below);
    }

    private NavigableMap<Integer, List<float[]>> polygonsByIsland(Visibility visibility) {
        NavigableMap<Integer, List<float[]>> islands = new TreeMap<>();
        WalkableArea area = report.walkable();
        for (int polygon = 0; area != null && polygon < area.polygonCount(); polygon++) {
            if (storey.visibility(polygon) == visibility) {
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

    private void explain(NavigableMap<Integer, List<float[]>> shown, Map<Integer, List<float[]>> below) {
        double[] areas = report.islandAreas();
        if (!shown.isEmpty()) {
            legend.area(
                    Palette.FLOOR,
                    map.rules().unwalkable().isEmpty() ? "Too near a wall or edge" : "Unwalkable, or near an edge");
        }
        shown.keySet().stream()
                .limit(Palette.ISLAND_COLOURS)
                .forEach(island -> legend.area(
                        colour(island), "Island " + island + ": " + ReportFormat.number(areas[island - 1]) + " m²"));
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
                        .anyMatch(polygon -> storey.visibility(polygon) == Visibility.HIDDEN)) {
            legend.remark("Other floors are hidden; --height chooses which to show.", Palette.FAINT_INK);
        }
        legend.gap();
    }
}
