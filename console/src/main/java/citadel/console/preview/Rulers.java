package citadel.console.preview;

import citadel.console.inspect.ReportFormat;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.LongStream;

/** The border of a plan, with map coordinates or numbers of cells along it and a scale bar under it. */
final class Rulers {
    /** The room needed under the plan, in pixels. */
    static final int FOOTER = 64;

    private static final int TEXT_SIZE = 11;
    private static final String CELL_AXES =
            "The border counts cells. Cell (x, y) is the point (16x + 8, height, 16y + 8).";

    private Rulers() {}

    static void draw(Drawing drawing, Viewport view, GameMap map, OptionalDouble cell) {
        Frame frame = map.requireFrame();
        boolean inCells = cell.isPresent();
        double unit = cell.orElse(1);
        double middle = inCells ? unit / 2 : 0;
        List<float[]> lines = new ArrayList<>();
        lines.add(Outlines.closed(Outlines.rectangle(Viewport.LEFT, Viewport.TOP, view.width, view.height)));
        Vec3 first = view.toMap(Viewport.LEFT, Viewport.TOP);
        Vec3 last = view.toMap(Viewport.LEFT + view.width, Viewport.TOP + view.height);
        double step = inCells ? Math.max(1, roundLength(90 / view.scale / unit)) : roundLength(180 / view.scale);
        for (double value : multiples(step, (first.x() - middle) / unit, (last.x() - middle) / unit)) {
            double x = view.x(view.point(value * unit + middle, 0));
            lines.add(Outlines.of(x, Viewport.TOP - 5, x, Viewport.TOP));
            drawing.centredText(ReportFormat.number(value), x, Viewport.TOP - 9, TEXT_SIZE, Palette.FAINT_INK);
        }
        for (double value : multiples(step, (view.depth(first) - middle) / unit, (view.depth(last) - middle) / unit)) {
            double y = view.y(view.point(0, value * unit + middle));
            String text = ReportFormat.number(value);
            lines.add(Outlines.of(Viewport.LEFT - 5, y, Viewport.LEFT, y));
            drawing.text(
                    text, Viewport.LEFT - 9 - Drawing.textWidth(text, TEXT_SIZE), y + 4, TEXT_SIZE, Palette.FAINT_INK);
        }
        drawing.stroke("border", lines, Palette.RULE, 1);

        double meters = roundLength(200 / view.scale / frame.unitsPerMeter());
        double right = Viewport.LEFT + meters * frame.unitsPerMeter() * view.scale;
        double y = Viewport.TOP + view.height + 32;
        drawing.stroke(
                "scale",
                List.of(Outlines.of(Viewport.LEFT, y - 7, Viewport.LEFT, y, right, y, right, y - 7)),
                Palette.INK,
                2);
        String units = frame.unitsPerMeter() == 1
                ? ""
                : " = " + ReportFormat.number(meters * frame.unitsPerMeter()) + " units";
        drawing.text(ReportFormat.number(meters) + " m" + units, right + 10, y + 1, 13, Palette.INK);
        String axes = frame.up() == UpAxis.Y ? "x runs right, z down the page" : "x runs right, y up the page";
        drawing.text(inCells ? CELL_AXES : axes, Viewport.LEFT, y + 20, TEXT_SIZE, Palette.FAINT_INK);
    }

    /** The greatest of 1, 2 or 5 times a power of ten that is within the limit. */
    private static double roundLength(double limit) {
        double power = StrictMath.pow(10, Math.floor(StrictMath.log10(limit)));
        return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
    }

    private static double[] multiples(double step, double from, double to) {
        return LongStream.rangeClosed(
                        (long) Math.ceil(Math.min(from, to) / step), (long) Math.floor(Math.max(from, to) / step))
                .mapToDouble(multiple -> step * (double) multiple)
                .toArray();
    }
}
