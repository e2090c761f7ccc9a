package citadel.console.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** A drawing in SVG. It needs no fonts, since the viewer draws the text. */
final class Svg extends Drawing {
    private static final String HEAD = """
            <?xml version="1.0" encoding="UTF-8"?>
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" \
            font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round">
            <title>%3$s</title>
            <rect width="%1$d" height="%2$d" fill="%4$s"></rect>""";
    private static final String TEXT = """

            <text x="%s" y="%s" font-size="%d" text-anchor="%s" fill="%s" stroke="%s" stroke-width="%s" \
            paint-order="stroke">%s</text>""";

    private final StringBuilder xml = new StringBuilder();

    Svg(int width, int height, String title) {
        write(HEAD, width, height, escaped(printable(title)), hex(Palette.PAGE));
    }

    @Override
    void paintFill(String role, List<float[]> outlines, int colour) {
        path(role, outlines, "Z", "fill=\"" + hex(colour) + '"');
    }

    @Override
    void paintStroke(String role, List<float[]> lines, int colour, float width, boolean dashed) {
        String style = "fill=\"none\" stroke=\"" + hex(colour) + "\" stroke-width=\"" + width + '"';
        path(role, lines, "", dashed ? style + " stroke-dasharray=\"" + DASH + '"' : style);
    }

    @Override
    void paintText(String text, float x, float y, int size, int colour, boolean centred) {
        write(TEXT, x, y, size, centred ? "middle" : "start", hex(colour), hex(Palette.PAGE), HALO, escaped(text));
    }

    @Override
    byte[] finish() {
        return xml.append("</svg>").toString().getBytes(UTF_8);
    }

    private void path(String role, List<float[]> parts, String ending, String style) {
        write("\n<path class=\"%s\" d=\"", role);
        for (float[] part : parts) {
            for (int i = 0; i < part.length; i++) {
                xml.append(i == 0 ? 'M' : ' ').append(Math.round(10 * part[i]) / 10f);
            }
            xml.append(ending);
        }
        write("\" %s></path>", style);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void write(String template, Object... values) {
        xml.append(String.format(Locale.ROOT, template, values));
    }

    /** A level's own words appear only as the content of an element, never in an attribute. */
    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static String hex(int rgb) {
        return "#" + HexFormat.of().toHexDigits(rgb).substring(2);
    }
}
