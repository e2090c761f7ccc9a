package citadel.console.preview;

import static citadel.console.inspect.ReportFormat.count;

import citadel.console.inspect.GridStatistics;
import citadel.console.inspect.MapReport;
import citadel.console.inspect.PlacedMarker;
import citadel.console.inspect.ReportFormat;
import citadel.console.preview.LabelledPoints.Style;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws one floor of a level from above, with its links, its markers and a path. Each instance draws one picture. */
public abstract sealed class FloorPlan permits MeshPlan, GridPlan {
    private static final int MIN_PLAN_WIDTH = 360;
    private static final int MAX_LABEL_LENGTH = 28;
    /** In pixels. */
    private static final double ARROW_LENGTH = 10;

    private static final double ARROW_SPREAD = Math.PI / 7;

    final MapReport report;
    final Viewport view;
    final Drawing drawing;
    final Legend legend;
    final LabelledPoints labels;
    private final String markerMeaning;
    private final OptionalDouble rulerCell;

    /** {@code rulerCell} is the side of a cell in map units, if the rulers should count cells. */
    FloorPlan(
            MapReport report,
            Drawing.Format format,
            String markerMeaning,
            OptionalDouble rulerCell,
            int extraLegendRows) {
        this.report = report;
        this.markerMeaning = markerMeaning;
        this.rulerCell = rulerCell;
        view = new Viewport(report.map());
        int right = Viewport.LEFT + Math.max(view.width, MIN_PLAN_WIDTH);
        int height = Math.max(view.height + Rulers.FOOTER, Legend.HEIGHT + extraLegendRows * Legend.ROW);
        drawing = format.open(right + Legend.WIDTH, Viewport.TOP + height, report.name());
        legend = new Legend(drawing, right);
        labels = new LabelledPoints(view);
    }

    /** With no height, the plan shows the lowest floors. A 2D map has one floor, whatever the height. */
    public static FloorPlan svg(MapReport report, @Nullable Double height) {
        return of(report, height, Svg::new);
    }

    /** The same plan as {@link #svg}. */
    public static FloorPlan png(MapReport report, @Nullable Double height) {
        return of(report, height, (pageWidth, pageHeight, title) -> Png.page(pageWidth, pageHeight));
    }

    static FloorPlan of(MapReport report, @Nullable Double height, Drawing.Format format) {
        GridStatistics grid = report.layers();
        return grid == null ? new MeshPlan(report, format, height) : new GridPlan(report, format, grid);
    }

    /** The line under the plan's title. */
    abstract String subtitle();

    /** Draws the level and its legend, with no heading, rulers or markers. */
    abstract void drawLevel();

    abstract void drawRoute(List<Vec3> points);

    /** Whether a point is on the floor that the plan shows, and not above or below it. */
    abstract boolean isOnFloor(Vec3 point);

    abstract PlanPath findPath(PlanPath.Place start, PlanPath.Place goal, boolean surf);

    /** Each end is {@code x,y,z} or a marker's name. Only a layered grid has water to surf on. */
    public PlanPath findPath(String from, String to, boolean surf) throws PreviewException {
        return findPath(PlanPath.end(report, from), PlanPath.end(report, to), surf);
    }

    /** Gives the picture's file. */
    public byte[] draw(@Nullable PlanPath path) {
        drawing.text(ReportFormat.shortened(report.name(), 40), Viewport.LEFT, 38, 24, Palette.INK);
        drawing.text(subtitle(), Viewport.LEFT, 60, 13, Palette.FAINT_INK);
        drawLevel();
        Rulers.draw(drawing, view, report.map(), rulerCell);
        if (path != null) {
            drawPath(path);
        }
        drawLinks();
        drawMarkers();
        if (!report.warnings().isEmpty()) {
            legend.remark(count(report.warnings().size(), "warning") + ": see citadel inspect", Palette.WARNING);
        }
        return drawing.finish();
    }

    private void drawMarkers() {
        int outside = 0;
        for (PlacedMarker placed : report.markers()) {
            String label = ReportFormat.shortened(ReportFormat.label(placed.marker()), MAX_LABEL_LENGTH);
            outside += pin(style(placed), label, placed.marker().position()) ? 0 : 1;
            drawVolume(placed);
        }
        int unlabelled = labels.draw(drawing);
        explain(Style.MARKER, markerMeaning);
        explain(Style.ELSEWHERE, "Marker on another storey");
        explain(Style.OFF_NAVMESH, "Marker off the navmesh");
        if (unlabelled > 0) {
            legend.remark("No room for " + count(unlabelled, "label"), Palette.FAINT_INK);
        }
        if (outside > 0) {
            legend.remark(count(outside, "marker") + " far outside the plan", Palette.WARNING);
        }
    }

    private void explain(Style style, String meaning) {
        if (labels.has(style)) {
            legend.pin(style, meaning);
        }
    }

    private Style style(PlacedMarker placed) {
        if (!placed.isOnNavmesh() && report.walkable() != null) {
            return Style.OFF_NAVMESH;
        }
        return isOnFloor(placed.standpoint()) ? Style.MARKER : Style.ELSEWHERE;
    }

    private boolean pin(Style style, String label, Vec3 point) {
        if (view.shows(point)) {
            labels.add(style, label, view.x(point), view.y(point));
        }
        return view.shows(point);
    }

    private void drawVolume(PlacedMarker placed) {
        List<Vec3> points = placed.marker().points();
        if (!points.isEmpty() && points.stream().allMatch(view::shows)) {
            drawing.stroke("points", List.of(view.outline(points)), Palette.MARKER, 1);
        }
        double x = placed.marker().size().x() / 2;
        double depth = view.depth(placed.marker().size()) / 2;
        List<Vec3> corners = Stream.of(
                        view.point(-x, -depth), view.point(x, -depth), view.point(x, depth), view.point(-x, depth))
                .map(placed::toMap)
                .toList();
        if (x + depth > 0 && corners.stream().allMatch(view::shows)) {
            drawing.dash("volume", List.of(Outlines.closed(view.outline(corners))), Palette.MARKER, 1);
        }
    }

    /** A link is drawn in full colour on the storey of either end. */
    private void drawLinks() {
        List<float[]> here = new ArrayList<>();
        List<float[]> elsewhere = new ArrayList<>();
        for (OffMeshLink link : report.map().links()) {
            if (view.shows(link.from()) && view.shows(link.to())) {
                List<float[]> lines = isOnFloor(link.from()) || isOnFloor(link.to()) ? here : elsewhere;
                lines.add(view.outline(List.of(link.from(), link.to())));
                lines.add(arrowhead(link.from(), link.to()));
                if (link.twoWay()) {
                    lines.add(arrowhead(link.to(), link.from()));
                }
            }
        }
        drawing.stroke("link-elsewhere", elsewhere, Palette.faded(Palette.LINK), 1.5);
        drawing.stroke("link", here, Palette.LINK, 1.5);
        if (!here.isEmpty() || !elsewhere.isEmpty()) {
            legend.line(Palette.LINK, false, "Link");
        }
    }

    private float[] arrowhead(Vec3 tail, Vec3 tip) {
        double x = view.x(tip);
        double y = view.y(tip);
        double back = Math.atan2(view.y(tail) - y, view.x(tail) - x);
        return Outlines.of(
                x + ARROW_LENGTH * Math.cos(back - ARROW_SPREAD),
                y + ARROW_LENGTH * Math.sin(back - ARROW_SPREAD),
                x,
                y,
                x + ARROW_LENGTH * Math.cos(back + ARROW_SPREAD),
                y + ARROW_LENGTH * Math.sin(back + ARROW_SPREAD));
    }

    private void drawPath(PlanPath path) {
        pin(Style.PATH_END, "A", path.start().point());
        pin(Style.PATH_END, "B", path.goal().point());
        if (path.points().isEmpty()) {
            legend.remark("Path: " + path.outcome(), Palette.WARNING);
        } else {
            legend.line(Palette.PATH, false, path.outcome());
        }
        drawRoute(path.points());
        path.blockers().forEach(place -> pin(Style.IN_THE_WAY, place.label(), place.point()));
        explain(Style.IN_THE_WAY, "In the way");
        legend.remarkLine("A: " + path.start().label(), Palette.INK);
        legend.remarkLine("B: " + path.goal().label(), Palette.INK);
        legend.gap();
    }
}
