package citadel.console.preview;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.PlacedMarker;
import citadel.console.inspect.ReportFormat;
import citadel.console.preview.LabelledPoints.Style;
import citadel.map.OffMeshLink;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a plan shows on top of the level: the links, the markers and the path. */
final class PlanAnnotations {
    private static final int MAX_LABEL_LENGTH = 28;
    /** In pixels. */
    private static final double ARROW_LENGTH = 10;

    private static final double ARROW_SPREAD = Math.PI / 7;

    private final MapReport report;
    private final Viewport view;
    private final LevelPainter painter;
    private final Drawing drawing;
    private final LabelledPoints labels;

    PlanAnnotations(MapReport report, Viewport view, LevelPainter painter, Drawing drawing) {
        this.report = report;
        this.view = view;
        this.painter = painter;
        this.drawing = drawing;
        labels = new LabelledPoints(view);
    }

    void draw(@Nullable PlanPath path, Legend legend) {
        if (path != null) {
            drawPath(path, legend);
        }
        drawLinks(legend);
        int outside = 0;
        for (PlacedMarker placed : report.markers()) {
            String label = ReportFormat.shortened(ReportFormat.label(placed.marker()), MAX_LABEL_LENGTH);
            outside += pin(style(placed), label, placed.marker().position()) ? 0 : 1;
            drawVolume(placed);
        }
        int unlabelled = labels.draw(drawing);
        explain(legend, Style.MARKER, painter.markerMeaning());
        explain(legend, Style.ELSEWHERE, "Marker on another storey");
        explain(legend, Style.OFF_NAVMESH, "Marker off the navmesh");
        if (unlabelled > 0) {
            legend.remark("No room for " + ReportFormat.count(unlabelled, "label"), Palette.FAINT_INK);
        }
        if (outside > 0) {
            legend.remark(ReportFormat.count(outside, "marker") + " far outside the plan", Palette.WARNING);
        }
        if (!report.warnings().isEmpty()) {
            legend.remark(
                    ReportFormat.count(report.warnings().size(), "warning") + ": see citadel inspect", Palette.WARNING);
        }
    }

    private void explain(Legend legend, Style style, String meaning) {
        if (labels.has(style)) {
            legend.pin(style, meaning);
        }
    }

    private Style style(PlacedMarker placed) {
        if (!placed.isOnNavmesh() && report.walkable() != null) {
            return Style.OFF_NAVMESH;
        }
        return painter.isOnFloor(placed.standpoint()) ? Style.MARKER : Style.ELSEWHERE;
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
    private void drawLinks(Legend legend) {
        List<float[]> here = new ArrayList<>();
        List<float[]> elsewhere = new ArrayList<>();
        for (OffMeshLink link : report.map().links()) {
            if (view.shows(link.from()) && view.shows(link.to())) {
                List<float[]> lines = painter.isOnFloor(link.from()) || painter.isOnFloor(link.to()) ? here : elsewhere;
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

    private void drawPath(PlanPath path, Legend legend) {
        pin(Style.PATH_END, "A", path.start().point());
        pin(Style.PATH_END, "B", path.goal().point());
        if (path.points().isEmpty()) {
            legend.remark("Path: " + path.outcome(), Palette.WARNING);
        } else {
            legend.line(Palette.PATH, false, path.outcome());
        }
        painter.drawPath(path, drawing, legend, labels);
        path.blockers().forEach(place -> pin(Style.IN_THE_WAY, place.label(), place.point()));
        explain(legend, Style.IN_THE_WAY, "In the way");
        legend.remarkLine("A: " + path.start().label(), Palette.INK);
        legend.remarkLine("B: " + path.goal().label(), Palette.INK);
        legend.gap();
    }
}
