package citadel.console.preview;

import citadel.console.inspect.BridgeLevels;
import citadel.console.inspect.GridBlocker;
import citadel.console.inspect.GridBlockerSearch;
import citadel.console.inspect.GridStatistics;
import citadel.console.inspect.ReportFormat;
import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;

/** Draws a layered grid and a path across it. */
final class GridPainter implements LevelPainter {
    private final LayeredNavigator navigator;
    private final GridStatistics statistics;
    private final Viewport view;

    GridPainter(LayeredNavigator navigator, GridStatistics statistics, Viewport view) {
        this.navigator = navigator;
        this.statistics = statistics;
        this.view = view;
    }

    @Override
    public String subtitle() {
        return "layered grid  ·  " + statistics.size() + ", " + statistics.open() + " open";
    }

    @Override
    public String markerMeaning() {
        return "Entity or connection";
    }

    @Override
    public OptionalDouble rulerCell() {
        return OptionalDouble.of(Layers.CELL);
    }

    @Override
    public int extraLegendRows() {
        // The usual legend has room for a list of islands, which the heights take over.
        return Math.max(0, statistics.heights().size() - Palette.ISLAND_COLOURS / 2);
    }

    @Override
    public boolean isOnFloor(Vec3 point) {
        return true;
    }

    @Override
    public void drawLevel(Drawing drawing, Legend legend) {
        new GridCellPainter(navigator.layers(), statistics, view, drawing).draw(legend);
    }

    @Override
    public PlanPath findPath(PlanPath.Place start, PlanPath.Place goal, boolean surf) {
        LayeredNavigator walker = navigator.surfing(surf);
        PathResult result = walker.findPath(start.point(), goal.point(), false);
        if (!(result instanceof PathResult.Route route)) {
            List<GridBlocker> found =
                    GridBlockerSearch.of(walker, start.point(), goal.point(), (PathResult.Failure) result);
            String reason =
                    found.isEmpty() ? "the goal is unreachable" : found.get(0).text();
            String advice = !found.isEmpty() && found.get(0).kind() == GridBlocker.Kind.WATER ? " (--surf)" : "";
            String more = found.size() > 1 ? ", and " + (found.size() - 1) + " more in the way" : "";
            List<PlanPath.Place> places = found.stream()
                    .map(blocker -> new PlanPath.Place(blocker.kind().label(), blocker.to()))
                    .toList();
            return new PlanPath(start, goal, List.of(), "none, as " + reason + advice + more, places);
        }
        List<Vec3> points = new ArrayList<>(route.points());
        points.add(0, Objects.requireNonNull(walker.positionAt(start.point())).point());
        int jumps = route.linkEnds().size();
        String outcome = ReportFormat.count(route.points().size(), "step")
                + (jumps == 0 ? "" : ", with " + ReportFormat.count(jumps, "jump"));
        return new PlanPath(start, goal, points, outcome);
    }

    @Override
    public void drawPath(PlanPath path, Drawing drawing, Legend legend, LabelledPoints labels) {
        if (drawSteps(path.points(), drawing, labels)) {
            legend.line(Palette.PATH, true, "Path under a bridge");
        }
        labelLevels(path.points(), labels);
    }

    /** Draws the steps, dashed where they are under a bridge. Returns whether any are. */
    private boolean drawSteps(List<Vec3> points, Drawing drawing, LabelledPoints labels) {
        BridgeLevels bridges = new BridgeLevels(navigator);
        List<float[]> open = new ArrayList<>();
        List<List<Vec3>> under = new ArrayList<>();
        for (int i = 1; i < points.size(); i++) {
            Vec3 from = points.get(i - 1);
            Vec3 to = points.get(i);
            Vec3 edge = from.plus(to).times(0.5);
            labels.avoid(view.outline(List.of(from, to)));
            if (!bridges.isUnder(from)) {
                open.add(view.outline(List.of(from, edge)));
            } else if (i == 1) {
                under.add(new ArrayList<>(List.of(from, edge)));
            } else {
                under.get(under.size() - 1).addAll(List.of(from, edge));
            }
            if (!bridges.isUnder(to)) {
                open.add(view.outline(List.of(edge, to)));
            } else if (bridges.isUnder(from)) {
                under.get(under.size() - 1).add(to);
            } else {
                under.add(new ArrayList<>(List.of(edge, to)));
            }
        }
        List<float[]> dashed = under.stream().map(view::outline).toList();
        drawing.stroke("halo", dashed, Palette.PAGE, 4);
        drawing.dash("path-under", dashed, Palette.PATH, 2);
        drawing.stroke("halo", open, Palette.PAGE, 6);
        drawing.stroke("path", open, Palette.PATH, 3);
        return !under.isEmpty();
    }

    /** Labels each change of level. The first level needs no label, since the legend gives the start. */
    private void labelLevels(List<Vec3> points, LabelledPoints labels) {
        double level = Layers.JOIN;
        for (Vec3 point : points) {
            if (point.y() != Layers.JOIN && point.y() != level) {
                if (level != Layers.JOIN) {
                    labels.add(
                            LabelledPoints.Style.LEVEL,
                            "height " + Math.round(point.y()),
                            view.x(point),
                            view.y(point));
                }
                level = point.y();
            }
        }
    }
}
