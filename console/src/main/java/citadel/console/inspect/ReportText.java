package citadel.console.inspect;

import static citadel.console.inspect.ReportFormat.number;

import citadel.map.Agent;
import citadel.map.Bounds;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.Grid;
import citadel.map.Marker;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import citadel.server.logging.Escapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Writes a report as lines of text. */
public final class ReportText {
    private static final String UNDERSIDE = ":underside";
    private static final int MAX_ROWS = 20;
    private static final int MAX_ISLAND_ROWS = 5;

    private final List<String> lines = new ArrayList<>();

    private ReportText() {}

    public static List<String> lines(MapReport report) {
        ReportText text = new ReportText();
        text.row("map", report.name());
        if (report.layers() != null) {
            report.layers().describe(report.map().markers(), text);
        } else {
            text.geometry(report);
            text.contents(report);
        }
        report.notes().forEach(note -> text.lines.add("note: " + note));
        report.warnings().forEach(warning -> text.lines.add("warning: " + warning.message()));
        return text.lines.stream().map(Escapes::oneLine).toList();
    }

    private void geometry(MapReport report) {
        GameMap map = report.map();
        Frame frame = map.requireFrame();
        Bounds extent = MapReport.extentOf(map);
        Vec3 size = extent.size().times(1 / frame.unitsPerMeter());
        Grid grid = map.grid();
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
            // A block level has one of these for each skin, so they are added up.
            if (surface.name().endsWith(UNDERSIDE) && !surface.walkable()) {
                undersides += surface.triangleCount();
            } else {
                surfaces.add(surface);
            }
        }
        if (undersides > 0) {
            surfaces.add(new MapReport.Surface("*" + UNDERSIDE, undersides, 1, false));
        }
        rows("surfaces", surfaces, surface -> describe(surface, report.map()));
        List<OffMeshLink> links = report.map().links();
        if (!links.isEmpty()) {
            rows("links", links, ReportText::describe);
        }
        rows("markers", report.markers(), marker -> describe(marker, report));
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

    static String named(Marker marker) {
        return ReportFormat.label(marker)
                + (marker.name().isEmpty() || marker.type().isEmpty() ? "" : " (" + marker.type() + ")");
    }

    <T> void rows(String heading, List<T> items, Function<T, String> describe) {
        rows(heading, items.size(), MAX_ROWS, i -> describe.apply(items.get(i)));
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

    void row(String heading, String value) {
        lines.add(String.format(Locale.ROOT, "%-11s%s", heading, value));
    }
}
