package citadel.console.preview;

import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportFormat;
import citadel.spatial.layered.LayeredNavigator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws one floor of a level from above. Each instance draws one picture. */
public final class FloorPlan {
    private static final int MIN_PLAN_WIDTH = 360;

    private final MapReport report;
    private final Viewport view;
    private final LevelPainter painter;
    private final Drawing drawing;
    private final Legend legend;

    /** With no height, the plan shows the lowest floors. A 2D map has one floor, whatever the height. */
    public FloorPlan(MapReport report, @Nullable Double height) {
        this.report = report;
        view = new Viewport(report.map());
        LayeredNavigator grid = report.level().layered();
        painter = grid == null
                ? new MeshPainter(report, view, height)
                : new GridPainter(grid, Objects.requireNonNull(report.layers()), view);
        int legendHeight = Legend.HEIGHT + painter.extraLegendRows() * Legend.ROW;
        drawing = new Drawing(
                Viewport.LEFT + Math.max(view.width, MIN_PLAN_WIDTH) + Legend.WIDTH,
                Viewport.TOP + Math.max(view.height + Rulers.FOOTER, legendHeight),
                report.name());
        legend = new Legend(drawing);
    }

    /** Each end is {@code x,y,z} or a marker's name. Only a layered grid has water to surf on. */
    public PlanPath findPath(String from, String to, boolean surf) throws PreviewException {
        return painter.findPath(PlanPath.end(report, from), PlanPath.end(report, to), surf);
    }

    public Drawing draw(@Nullable PlanPath path) {
        drawing.text(ReportFormat.shortened(report.name(), 40), Viewport.LEFT, 38, 24, Palette.INK);
        drawing.text(painter.subtitle(), Viewport.LEFT, 60, 13, Palette.FAINT_INK);
        drawLevel();
        Rulers.draw(drawing, view, report.map(), painter.rulerCell());
        new PlanAnnotations(report, view, painter, drawing).draw(path, legend);
        return drawing;
    }

    /** Draws the level and its legend, with no heading, rulers or markers. */
    Drawing drawLevel() {
        painter.drawLevel(drawing, legend);
        return drawing;
    }
}
