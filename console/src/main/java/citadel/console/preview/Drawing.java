package citadel.console.preview;

import citadel.server.logging.Escapes;
import java.util.ArrayList;
import java.util.List;

/** A picture that shapes and text are painted on, in order. Lengths are pixels, y runs down, and colours are 0xRRGGBB. */
abstract class Drawing {
    /** The length of a dash, and of the gap after it. */
    static final float DASH = 5;
    /** The width of the stroke behind text. */
    static final float HALO = 3;

    /** Renderers are slow with, or refuse, a single path that has too many parts. */
    private static final int MAX_OUTLINES = 50_000;

    /** Makes an empty page. */
    interface Format {
        Drawing open(int width, int height, String title);
    }

    /** Fills polygons, each x, y pairs. They all wind the same way, so that neighbours join with no seam. */
    abstract void paintFill(String role, List<float[]> outlines, int colour);

    /** Draws open lines, each x, y pairs, with round ends and corners. */
    abstract void paintStroke(String role, List<float[]> lines, int colour, float width, boolean dashed);

    /** Draws one line of text with a halo of the page's colour. It starts at x, or is centred on it; y is the baseline. */
    abstract void paintText(String text, float x, float y, int size, int colour, boolean centred);

    /** Ends the picture, and gives its file. */
    abstract byte[] finish();

    void fill(String role, List<float[]> outlines, int colour) {
        outlines.forEach(Outlines::windClockwise);
        batches(outlines).forEach(batch -> paintFill(role, batch, colour));
    }

    void stroke(String role, List<float[]> lines, int colour, double width) {
        batches(lines).forEach(batch -> paintStroke(role, batch, colour, (float) width, false));
    }

    void dash(String role, List<float[]> lines, int colour, double width) {
        batches(lines).forEach(batch -> paintStroke(role, batch, colour, (float) width, true));
    }

    void text(String text, double x, double y, int size, int colour) {
        paintText(printable(text), (float) x, (float) y, size, colour, false);
    }

    void centredText(String text, double x, double y, int size, int colour) {
        paintText(printable(text), (float) x, (float) y, size, colour, true);
    }

    /** An overestimate, because the viewer of an SVG chooses the font. */
    static double textWidth(String text, int size) {
        return printable(text)
                        .codePoints()
                        .mapToDouble(c -> c >= 0x2E80 ? 1 : 0.62)
                        .sum()
                * size;
    }

    /** XML has no way to write most control characters, lone surrogates, U+FFFE or U+FFFF. */
    static String printable(String text) {
        return Escapes.oneLine(text).replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?");
    }

    private static List<List<float[]>> batches(List<float[]> all) {
        List<List<float[]>> batches = new ArrayList<>();
        for (int from = 0; from < all.size(); from += MAX_OUTLINES) {
            batches.add(all.subList(from, Math.min(all.size(), from + MAX_OUTLINES)));
        }
        return batches;
    }
}
