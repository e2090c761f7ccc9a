package citadel.console.preview;

import citadel.console.inspect.MapReport;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A small floor plan on a clear background. It has no text, and so needs no font. */
public final class Thumbnail {
    /** In pixels. */
    private static final int LONGER_SIDE = 512;

    private Thumbnail() {}

    /** On a Java with no AWT, this throws a {@link LinkageError}. */
    public static byte[] png(MapReport report) {
        Viewport view = new Viewport(report.map());
        double scale = (double) LONGER_SIDE / Math.max(view.width, view.height);
        BufferedImage image = new BufferedImage(
                (int) Math.round(view.width * scale),
                (int) Math.round(view.height * scale),
                BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.scale(scale, scale);
        graphics.translate(-Viewport.LEFT, -Viewport.TOP);
        new FloorPlan(report, null)
                .drawLevel().items.stream()
                        .filter(item -> !(item instanceof Drawing.Text))
                        .forEach(item -> Png.paint(item, graphics));
        graphics.dispose();
        try {
            return Png.bytes(image);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
