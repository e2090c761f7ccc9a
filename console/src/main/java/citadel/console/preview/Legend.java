package citadel.console.preview;

import citadel.console.inspect.ReportFormat;
import java.util.List;
import java.util.function.BiConsumer;

/** The column beside the plan, written from the top down. */
final class Legend {
    static final int WIDTH = 290;
    /** Room for the most rows that a plan has. */
    static final int HEIGHT = 662;

    /** The side of a layered grid's cell. */
    static final int CELL = 18;

    private static final int TEXT_SIZE = 13;
    static final int ROW = 22;
    private static final int LINE = 17;
    private static final int LINE_LENGTH = 34;

    private final Drawing drawing;
    private final int left;
    private int top = Viewport.TOP;

    /** {@code planRight} is where the plan ends on the page. */
    Legend(Drawing drawing, int planRight) {
        this.drawing = drawing;
        left = planRight + 24;
    }

    void area(int colour, String meaning) {
        drawing.fill("key", List.of(Outlines.rectangle(left, top, 22, 14)), colour);
        row(meaning);
    }

    /** {@code mark} draws on the cell, given its middle. */
    void cell(int colour, String meaning, BiConsumer<Double, Double> mark) {
        drawing.fill("key", List.of(Outlines.rectangle(left + 2, top - 2, CELL, CELL)), colour);
        mark.accept(left + 2 + CELL / 2.0, top - 2 + CELL / 2.0);
        row(meaning);
    }

    void line(int colour, boolean dashed, String meaning) {
        List<float[]> sample = List.of(Outlines.of(left, top + 7, left + 22, top + 7));
        if (dashed) {
            drawing.dash("key", sample, colour, 2);
        } else {
            drawing.stroke("key", sample, colour, 3);
        }
        row(meaning);
    }

    void pin(LabelledPoints.Style style, String meaning) {
        style.draw(drawing, left + 11, top + 7);
        row(meaning);
    }

    private void row(String meaning) {
        drawing.text(meaning, left + 32, top + 12, TEXT_SIZE, Palette.INK);
        top += ROW;
    }

    /** Adds a paragraph, broken into lines at spaces. */
    void remark(String text, int colour) {
        StringBuilder line = new StringBuilder();
        for (String word : text.split(" ", -1)) {
            if (!line.isEmpty() && line.length() + word.length() >= LINE_LENGTH) {
                remarkLine(line.toString(), colour);
                line.setLength(0);
            }
            line.append(line.isEmpty() ? "" : " ").append(word);
        }
        remarkLine(line.toString(), colour);
        top += ROW - LINE;
    }

    void remarkLine(String line, int colour) {
        drawing.text(ReportFormat.shortened(line, LINE_LENGTH), left, top + 12, TEXT_SIZE, colour);
        top += LINE;
    }

    void gap() {
        top += ROW / 2;
    }
}
