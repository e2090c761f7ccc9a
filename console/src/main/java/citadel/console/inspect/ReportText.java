package citadel.console.inspect;

import static citadel.console.inspect.ReportFormat.number;

import citadel.map.Agent;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Layers;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.server.logging.Escapes;
import citadel.spatial.layered.GridPosition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/** A report for people. */
public final class ReportText {
    private static final String UNDERSIDE = ":underside";
    private static final int MAX_ROWS = 20;
    private static final int MAX_ISLAND_ROWS = 5;

    private final List<String> lines = new ArrayList<>();

    private ReportText() {}

    public static List<String> lines(MapReport report) {
        ReportText text = new ReportText();
        if (report.layers() != null) {
            text.layeredGrid(report, report.layers());
        } else {
            text.geometry(report);
            text.contents(report);
        }
        report.notes().forEach(note -> text.lines.add("note: " + note));
        report.warnings().forEach(warning -> text.lines.add("warning: " + warning.message()));
        return text.lines.stream().map(Escapes::oneLine).toList();
    }

    private void layeredGrid(MapReport report, GridStatistics figures) {
        row("map", report.name());
        row("grid", figures.size() + ", layered, of " + Layers.CELL + " units each");
        List<String> heights = figures.heights().entrySet().stream()
                .map(entry ->
                        GridStatistics.nameOf(entry.getKey()) + ": " + ReportFormat.count(entry.getValue(), "cell"))
                .toList();
        rows("ground", heights.size(), MAX_ROWS, heights::get);
        cells("water", figures.water(), "");
        cells("blocked", figures.blocked(), "");
        cells("ledges", figures.ledges(), "");
        cells("walls", figures.walled(), " with a wall on an edge");
        cells("forced", figures.forced(), " with a forced move, which paths ignore");
        List<Map.Entry<String, Integer>> types = List.copyOf(figures.entities().entrySet());
        row(
                "entities",
                types.isEmpty()
                        ? "none"
                        : ReportFormat.some(types, ", ", type -> type.getKey() + ": " + type.getValue()));
        List<Marker> markers = report.map().markers();
        rows("markers", markers.size(), MAX_ROWS, i -> {
            Vec3 at = markers.get(i).position();
            return named(markers.get(i)) + " at " + ReportFormat.point(at) + ", "
                    + ReportFormat.cell(GridPosition.cellOf(at.x()), GridPosition.cellOf(at.z()));
        });
    }

    private void cells(String heading, int count, String what) {
        if (count > 0) {
            row(heading, ReportFormat.count(count, "cell") + what);
        }
    }

    private void geometry(MapReport report) {
        GameMap map = report.map();
        Frame frame = map.requireFrame();
        Bounds extent = Extent.of(map);
        Vec3 size = extent.size().times(1 / frame.unitsPerMeter());
        Grid grid = map.grid();
        row("map", report.name());
        row(
                "collision",
                ReportFormat.count(map.collision().triangleCount(), "triangle") + ", "
                        + map.collision().vertexCount() + " vertices");
        row(
                "bounds",
                ReportFormat.point(extent.min()) + " to " + ReportFormat.point(extent.max()) + ", which is "
                        + number(size.x()) + " by " + number(size.y()) + " by " + number(size.z()) + " m");
        row(
                "frame",
                frame.up() + " up, " + number(frame.unitsPerMeter())
                        + (frame.unitsPerMeter() == 1 ? " unit" : " units") + " per metre"
                        + (grid == null
                                ? ""
                                : ", 2D with tiles of " + number(grid.cellWidth()) + " by "
                                        + number(grid.cellDepth())));
        List<String> agents = report.level().agentNames();
        rows(agents.size() == 1 ? "agent" : "agents", agents.size(), MAX_ROWS, i -> {
            Agent agent = Objects.requireNonNull(report.level().agent(agents.get(i)));
            return (agents.size() == 1 ? "" : agents.get(i) + ": ") + "radius " + number(agent.radius()) + ", height "
                    + number(agent.height()) + ", climb " + number(agent.climb()) + ", slope " + number(agent.slope())
                    + "°";
        });
    }

    private void contents(MapReport report) {
        List<MapReport.Surface> surfaces = new ArrayList<>();
        int undersides = 0;
        for (MapReport.Surface surface : report.surfaces()) {
            // A block level has one for each skin.
            if (surface.name().endsWith(UNDERSIDE) && !surface.walkable()) {
                undersides += surface.triangleCount();
            } else {
                surfaces.add(surface);
            }
        }
        if (undersides > 0) {
            surfaces.add(new MapReport.Surface("*" + UNDERSIDE, undersides, 1, false));
        }
        rows("surfaces", surfaces.size(), MAX_ROWS, i -> describe(surfaces.get(i), report.map()));
        List<OffMeshLink> links = report.map().links();
        if (!links.isEmpty()) {
            rows("links", links.size(), MAX_ROWS, i -> describe(links.get(i)));
        }
        rows(
                "markers",
                report.markers().size(),
                MAX_ROWS,
                i -> describe(report.markers().get(i), report));
        double[] areas = report.islandAreas();
        row(
                "walkable",
                areas.length == 0
                        ? "no navmesh"
                        : number(Arrays.stream(areas).sum()) + " m² in " + ReportFormat.count(areas.length, "island")
                                + ReportFormat.forAgent(report.agent()));
        if (areas.length > 1) {
            rows("", areas.length, MAX_ISLAND_ROWS, i -> "island " + (i + 1) + ": " + number(areas[i]) + " m²");
        }
    }

    private static String describe(MapReport.Surface surface, GameMap map) {
        boolean onGroundOnly = surface.triangleCount() == 0 && !map.patches().isEmpty();
        return surface.name() + ": "
                + (onGroundOnly ? "ground" : ReportFormat.count(surface.triangleCount(), "triangle"))
                + (surface.cost() == 1 ? "" : ", cost " + number(surface.cost()))
                + (surface.walkable() ? "" : ", not walkable");
    }

    private static String describe(OffMeshLink link) {
        return ReportFormat.point(link.from()) + " to " + ReportFormat.point(link.to())
                + (link.twoWay() ? " and back" : "") + (link.cost() == 1 ? "" : ", cost " + number(link.cost()));
    }

    private static String describe(PlacedMarker placed, MapReport report) {
        Marker marker = placed.marker();
        String ground = placed.isOnNavmesh() ? ", island " + placed.island() : ", off the navmesh";
        return named(marker) + " at " + ReportFormat.point(marker.position())
                + (report.walkable() == null ? "" : ground);
    }

    private static String named(Marker marker) {
        return ReportFormat.label(marker)
                + (marker.name().isEmpty() || marker.type().isEmpty() ? "" : " (" + marker.type() + ")");
    }

    private void rows(String heading, int count, int limit, IntFunction<String> item) {
        row(heading, count == 0 ? "none" : item.apply(0));
        for (int i = 1; i < Math.min(count, limit); i++) {
            row("", item.apply(i));
        }
        if (count > limit) {
            row("", "and " + (count - limit) + " more");
        }
    }

    private void row(String heading, String value) {
        lines.add(String.format(Locale.ROOT, "%-11s%s", heading, value));
    }
}
