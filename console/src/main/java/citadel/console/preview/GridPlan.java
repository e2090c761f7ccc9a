package citadel.console.preview;

import citadel.console.inspect.BridgeLevels;
import citadel.console.inspect.GridBlocker;
import citadel.console.inspect.GridBlockerSearch;
import citadel.console.inspect.GridStatistics;
import citadel.console.inspect.GridStatistics.Kind;
import citadel.console.inspect.MapReport;
import citadel.console.inspect.ReportFormat;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import citadel.map.Vec3;
import citadel.spatial.layered.LayeredNavigator;
import citadel.spatial.nav.PathResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Draws a layered grid, with a colour for each height and a mark for what a cell does. */
final class GridPlan extends FloorPlan {
    /** In pixels. Smaller cells have only their colour. */
    private static final double SMALLEST_MARKED = 6;

    /** Each mark is lines or a polygon, for a cell of side 1 that is centred on the origin and faces east. */
    private enum Mark {
        JOIN("join", 0xADAAA2, new double[][] {{-.5, -.33, .5, -.33}, {-.5, 0, .5, 0}, {-.5, .33, .5, .33}}),
        BRIDGE("bridge", 0x896C4C, new double[][] {{-.33, -.5, -.33, .5}, {0, -.5, 0, .5}, {.33, -.5, .33, .5}}),
        WAVE("wave", 0xD9EAF9, new double[][] {{-.3, .04, -.15, -.05, 0, .04, .15, -.05, .3, .04}}),
        FORCED("forced", Palette.BLOCKED, new double[][] {{-.12, -.25, .13, 0, -.12, .25}}),
        JUMP("jump", Palette.PAGE, new double[][] {{-.16, -.34, .18, 0, -.16, .34}}),
        WALL("walled-edge", Palette.WALLED_EDGE, new double[][] {{.36, -.5, .5, -.5, .5, .5, .36, .5}});

        private final String role;
        private final int colour;

        @SuppressWarnings("ImmutableEnumChecker") // never written
        private final double[][] parts;

        Mark(String role, int colour, double[][] parts) {
            this.role = role;
            this.colour = colour;
            this.parts = parts;
        }

        static @Nullable Mark ofHeight(int height) {
            return height == Layers.JOIN ? JOIN : height == Layers.BRIDGE ? BRIDGE : null;
        }

        List<float[]> at(double x, double y, double side, Heading heading) {
            List<float[]> placed = new ArrayList<>();
            for (double[] part : parts) {
                float[] outline = new float[part.length];
                for (int i = 0; i < part.length; i += 2) {
                    outline[i] = (float) (x + side * (part[i] * heading.dx() - part[i + 1] * heading.dy()));
                    outline[i + 1] = (float) (y + side * (part[i] * heading.dy() + part[i + 1] * heading.dx()));
                }
                placed.add(outline);
            }
            return placed;
        }

        void draw(Drawing drawing, String role, List<float[]> placed, double side) {
            if (this == JUMP || this == WALL) {
                drawing.fill(role, placed, colour);
            } else {
                drawing.stroke(role, placed, colour, Math.max(0.8, side / 22));
            }
        }
    }

    private record Paint(String role, int colour) {}

    private final LayeredNavigator navigator;
    private final Layers layers;
    private final GridStatistics statistics;

    // The grid's corner and a cell's side, in pixels.
    private final double left = view.x(Vec3.ZERO);
    private final double top = view.y(Vec3.ZERO);
    private final double side = view.scale * Layers.CELL;

    GridPlan(MapReport report, Drawing.Format format, GridStatistics statistics) {
        super(report, format, "Entity or connection", OptionalDouble.of(Layers.CELL), extraLegendRows(statistics));
        this.statistics = statistics;
        navigator = Objects.requireNonNull(report.level().layered());
        layers = navigator.layers();
    }

    /** The usual legend has room for a list of islands, which the heights take over. */
    private static int extraLegendRows(GridStatistics statistics) {
        return Math.max(0, statistics.heights().size() - Palette.ISLAND_COLOURS / 2);
    }

    @Override
    String subtitle() {
        return "layered grid  ·  " + statistics.size() + ", " + statistics.open() + " open";
    }

    @Override
    boolean isOnFloor(Vec3 point) {
        return true;
    }

    @Override
    void drawLevel() {
        drawColours();
        if (side >= SMALLEST_MARKED) {
            drawLines();
            drawMarks();
        }
        for (GridStatistics.HeightCount each : statistics.heights()) {
            String meaning = "H" + each.label().substring(1);
            explainCells(each.cells(), Palette.height(each.height()), Mark.ofHeight(each.height()), meaning);
        }
        explainCells(statistics.water(), Palette.WATER, Mark.WAVE, "Water");
        explainCells(statistics.blocked(), Palette.BLOCKED, null, "Blocked");
        explainCells(statistics.ledges(), Palette.LEDGE, Mark.JUMP, "Ledge, jumped one way");
        explainCells(statistics.walled(), Palette.FLOOR, Mark.WALL, "Wall on one edge");
        explainCells(statistics.forced(), Palette.FLOOR, Mark.FORCED, "Forced move (paths ignore it)");
        if (side < SMALLEST_MARKED) {
            legend.remark("The cells are too small for their marks; the console zooms in.", Palette.FAINT_INK);
        }
        legend.gap();
    }

    /** A rectangle for each run of equal cells in a row. */
    private void drawColours() {
        Map<Paint, List<float[]>> runs = new TreeMap<>(Comparator.comparing(Paint::role));
        for (int y = 0; y < layers.rows(); y++) {
            int start = 0;
            Paint paint = paint(layers.cell(0, y));
            for (int x = 1; x <= layers.columns(); x++) {
                Paint next = x < layers.columns() ? paint(layers.cell(x, y)) : paint;
                if (x == layers.columns() || !next.equals(paint)) {
                    runs.computeIfAbsent(paint, unused -> new ArrayList<>())
                            .add(Outlines.rectangle(left + start * side, top + y * side, (x - start) * side, side));
                    start = x;
                    paint = next;
                }
            }
        }
        runs.forEach((paint, outlines) -> drawing.fill(paint.role, outlines, paint.colour));
    }

    private Paint paint(int cell) {
        return switch (Kind.of(layers, cell)) {
            case GROUND -> new Paint("height-" + layers.height(cell), Palette.height(layers.height(cell)));
            case WATER -> new Paint("water", Palette.WATER);
            case LEDGE -> new Paint("ledge", Palette.LEDGE);
            case BLOCKED -> new Paint("blocked", Palette.BLOCKED);
        };
    }

    private void drawLines() {
        List<float[]> lines = new ArrayList<>();
        for (int x = 1; x < layers.columns(); x++) {
            lines.add(Outlines.of(left + x * side, top, left + x * side, top + layers.rows() * side));
        }
        for (int y = 1; y < layers.rows(); y++) {
            lines.add(Outlines.of(left, top + y * side, left + layers.columns() * side, top + y * side));
        }
        drawing.stroke("cell-edge", lines, Palette.BLOCKED, 0.15);
    }

    private void drawMarks() {
        Map<Mark, List<float[]>> marks = new EnumMap<>(Mark.class);
        for (int cell = 0; cell < layers.cellCount(); cell++) {
            int traits = layers.traits(cell);
            Kind kind = Kind.of(layers, cell);
            if (kind == Kind.WATER) {
                add(marks, Mark.WAVE, cell, Heading.EAST);
            } else if (kind == Kind.GROUND) {
                add(marks, Mark.ofHeight(layers.height(cell)), cell, Heading.EAST);
            }
            add(marks, Mark.JUMP, cell, Traits.ledgeOf(traits));
            add(marks, Mark.FORCED, cell, Traits.forcedOf(traits));
            for (Heading edge : Heading.ALL) {
                add(marks, Mark.WALL, cell, Traits.hasWall(traits, edge) ? edge : null);
            }
        }
        marks.forEach((mark, placed) -> mark.draw(drawing, mark.role, placed, side));
    }

    private void add(Map<Mark, List<float[]>> marks, @Nullable Mark mark, int cell, @Nullable Heading heading) {
        if (mark != null && heading != null) {
            int y = cell / layers.columns();
            int x = cell % layers.columns();
            marks.computeIfAbsent(mark, unused -> new ArrayList<>())
                    .addAll(mark.at(left + (x + 0.5) * side, top + (y + 0.5) * side, side, heading));
        }
    }

    private void explainCells(int count, int colour, @Nullable Mark mark, String meaning) {
        if (count > 0) {
            legend.cell(colour, meaning, (x, y) -> {
                if (mark != null) {
                    mark.draw(drawing, "key", mark.at(x, y, Legend.CELL, Heading.EAST), Legend.CELL);
                }
            });
        }
    }

    @Override
    PlanPath findPath(PlanPath.Place start, PlanPath.Place goal, boolean surf) {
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

    /** The steps are dashed where they are under a bridge. */
    @Override
    void drawRoute(List<Vec3> points) {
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
        if (!under.isEmpty()) {
            legend.line(Palette.PATH, true, "Path under a bridge");
        }
        labelLevels(points);
    }

    /** Labels each change of level. The first level needs no label, since the legend gives the start. */
    private void labelLevels(List<Vec3> points) {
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
