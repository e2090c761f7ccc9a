package citadel.console.preview;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Points on the plan, with labels that keep clear of the points and of each other. */
final class LabelledPoints {
    private static final int TEXT_SIZE = 13;
    /** The side of a square of the page that is either free or taken, in pixels. */
    private static final int CELL = 4;

    enum Style {
        MARKER(Palette.MARKER, 16, 5),
        ELSEWHERE(0x9AA8D6, 16, 4),
        OFF_NAVMESH(Palette.WARNING, 3, 8),
        IN_THE_WAY(Palette.WARNING, 3, 8),
        LEVEL(Palette.PATH, 16, 4),
        PATH_END(Palette.PATH, 4, 8);

        private final int colour;
        private final int corners;
        private final int radius;

        Style(int colour, int corners, int radius) {
            this.colour = colour;
            this.corners = corners;
            this.radius = radius;
        }

        void draw(Drawing drawing, double x, double y) {
            drawing.fill("halo", List.of(Outlines.regular(x, y, radius + 2, corners)), Palette.PAGE);
            drawing.fill("pin", List.of(Outlines.regular(x, y, radius, corners)), colour);
        }
    }

    private record Pin(Style style, String label, double x, double y) {}

    private final Viewport view;
    private final List<Pin> pins = new ArrayList<>();
    private final BitSet taken = new BitSet();

    LabelledPoints(Viewport view) {
        this.view = view;
    }

    /** Earlier pins have the first choice of places for their labels. */
    void add(Style style, String label, double x, double y) {
        pins.add(new Pin(style, label, x, y));
    }

    /** Keeps labels off a straight line. */
    void avoid(float[] line) {
        double steps = Math.hypot(line[2] - line[0], line[3] - line[1]) / CELL + 1;
        for (int step = 0; step <= steps; step++) {
            take(line[0] + (line[2] - line[0]) * step / steps, line[1] + (line[3] - line[1]) * step / steps, 0, 0);
        }
    }

    boolean has(Style style) {
        return pins.stream().anyMatch(pin -> pin.style == style);
    }

    /** Returns how many labels there was no room for. */
    int draw(Drawing drawing) {
        for (int i = pins.size() - 1; i >= 0; i--) {
            Pin pin = pins.get(i);
            pin.style.draw(drawing, pin.x, pin.y);
            take(pin.x - 4, pin.y - 4, 8, 8);
        }
        int omitted = 0;
        for (Pin pin : pins) {
            omitted += label(drawing, pin) ? 0 : 1;
        }
        return omitted;
    }

    private boolean label(Drawing drawing, Pin pin) {
        double width = Drawing.textWidth(pin.label, TEXT_SIZE);
        double[][] offsets = {
            {11, -7},
            {-width / 2, -24},
            {-width / 2, 10},
            {-11 - width, -7},
            {6, -24},
            {6, 10},
            {-width, -24},
            {-width, 10}
        };
        for (double[] offset : offsets) {
            double left = pin.x + offset[0];
            double top = pin.y + offset[1];
            if (isFree(left, top, width, TEXT_SIZE)) {
                take(left, top, width, TEXT_SIZE);
                if (offset[0] > 0) {
                    drawing.text(pin.label, left, top + TEXT_SIZE - 2, TEXT_SIZE, pin.style.colour);
                } else {
                    drawing.centredText(pin.label, left + width / 2, top + TEXT_SIZE - 2, TEXT_SIZE, pin.style.colour);
                }
                return true;
            }
        }
        return false;
    }

    private boolean isFree(double left, double top, double width, double height) {
        if (left < Viewport.LEFT
                || top < Viewport.TOP
                || left + width > Viewport.LEFT + view.width
                || top + height > Viewport.TOP + view.height) {
            return false;
        }
        for (double y = top; y <= top + height; y += CELL) {
            if (!taken.get(cell(left, y), cell(left + width, y) + 1).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private void take(double left, double top, double width, double height) {
        for (double y = top; y <= top + height; y += CELL) {
            taken.set(cell(left, y), cell(left + width, y) + 1);
        }
    }

    private int cell(double x, double y) {
        int columns = (Viewport.LEFT + view.width) / CELL + 2;
        return Math.max(0, (int) (y / CELL)) * columns + Math.max(0, (int) (x / CELL));
    }
}
