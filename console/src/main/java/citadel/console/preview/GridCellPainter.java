package citadel.console.preview;

import citadel.console.inspect.GridStatistics;
import citadel.console.inspect.GridStatistics.Kind;
import citadel.map.Heading;
import citadel.map.Layers;
import citadel.map.Traits;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Draws the cells of a layered grid: a colour for each height, and a mark for what a cell does. */
final class GridCellPainter {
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

    private final GridStatistics statistics;
    private final Layers layers;
    private final Drawing drawing;

    /** In pixels. */
    private final double left;

    private final double top;
    private final double side;

    GridCellPainter(Layers layers, GridStatistics statistics, Viewport view, Drawing drawing) {
        this.statistics = statistics;
        this.drawing = drawing;
        this.layers = layers;
        left = view.x(Vec3.ZERO);
        top = view.y(Vec3.ZERO);
        side = view.scale * Layers.CELL;
    }

    void draw(Legend legend) {
        drawColours();
        if (side >= SMALLEST_MARKED) {
            drawLines();
            drawMarks();
        }
        for (GridStatistics.HeightCount each : statistics.heights()) {
            Mark mark = each.height() == Layers.JOIN ? Mark.JOIN : each.height() == Layers.BRIDGE ? Mark.BRIDGE : null;
            explain(
                    legend,
                    each.cells(),
                    Palette.height(each.height()),
                    mark,
                    "H" + each.label().substring(1));
        }
        explain(legend, statistics.water(), Palette.WATER, Mark.WAVE, "Water");
        explain(legend, statistics.blocked(), Palette.BLOCKED, null, "Blocked");
        explain(legend, statistics.ledges(), Palette.LEDGE, Mark.JUMP, "Ledge, jumped one way");
        explain(legend, statistics.walled(), Palette.FLOOR, Mark.WALL, "Wall on one edge");
        explain(legend, statistics.forced(), Palette.FLOOR, Mark.FORCED, "Forced move (paths ignore it)");
        if (side < SMALLEST_MARKED) {
            legend.remark("The cells are too small for their marks; the console zooms in.", Palette.FAINT_INK);
        }
        legend.gap();
    }

    /** A rectangle for each run of equal cells in a row. */
    private void drawColours() {
        Map<Paint, List<float[]>> runs = new TreeMap<>((a, b) -> a.role.compareTo(b.role));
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
            } else if (kind == Kind.GROUND && layers.height(cell) == Layers.JOIN) {
                add(marks, Mark.JOIN, cell, Heading.EAST);
            } else if (kind == Kind.GROUND && layers.height(cell) == Layers.BRIDGE) {
                add(marks, Mark.BRIDGE, cell, Heading.EAST);
            }
            add(marks, Mark.JUMP, cell, Traits.ledgeOf(traits));
            add(marks, Mark.FORCED, cell, Traits.forcedOf(traits));
            for (Heading edge : Heading.ALL) {
                add(marks, Mark.WALL, cell, Traits.hasWall(traits, edge) ? edge : null);
            }
        }
        marks.forEach((mark, placed) -> mark.draw(drawing, mark.role, placed, side));
    }

    private void add(Map<Mark, List<float[]>> marks, Mark mark, int cell, @Nullable Heading heading) {
        if (heading != null) {
            int y = cell / layers.columns();
            int x = cell % layers.columns();
            marks.computeIfAbsent(mark, unused -> new ArrayList<>())
                    .addAll(mark.at(left + (x + 0.5) * side, top + (y + 0.5) * side, side, heading));
        }
    }

    private void explain(Legend legend, int count, int colour, @Nullable Mark mark, String meaning) {
        if (count > 0) {
            legend.cell(colour, meaning, (x, y) -> {
                if (mark != null) {
                    mark.draw(drawing, "key", mark.at(x, y, Legend.CELL, Heading.EAST), Legend.CELL);
                }
            });
        }
    }
}
