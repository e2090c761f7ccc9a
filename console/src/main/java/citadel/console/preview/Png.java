package citadel.console.preview;

import citadel.console.inspect.MapReport;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A drawing in PNG. Java 2D paints it, which needs no display but does need a font for text. */
public final class Png extends Drawing {
    /**
     * The top left pixel of every plan. It looks white, but marks the file as a plan and not one of a level's own
     * images.
     */
    private static final int SIGNATURE = 0xFFFDFEFC;

    /** A thumbnail's, in pixels. */
    private static final int LONGER_SIDE = 512;

    private final BufferedImage image;
    private final Graphics2D graphics;
    private final boolean isThumbnail;

    private Png(int width, int height, boolean isThumbnail) {
        this.isThumbnail = isThumbnail;
        image = new BufferedImage(
                width, height, isThumbnail ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
        graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    }

    static Png page(int width, int height) {
        Png page = new Png(width, height, false);
        page.graphics.setBackground(new Color(Palette.PAGE));
        page.graphics.clearRect(0, 0, width, height);
        page.graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        return page;
    }

    /**
     * A small floor plan on a clear background. It has no text, and so needs no font. On a Java with no AWT, this throws a {@link LinkageError}.
     */
    public static byte[] thumbnail(MapReport report) {
        Viewport view = new Viewport(report.map());
        double scale = (double) LONGER_SIDE / Math.max(view.width, view.height);
        Png png = new Png((int) Math.round(view.width * scale), (int) Math.round(view.height * scale), true);
        png.graphics.scale(scale, scale);
        png.graphics.translate(-Viewport.LEFT, -Viewport.TOP);
        FloorPlan.of(report, null, (width, height, title) -> png).drawLevel();
        return png.finish();
    }

    /** Call this before drawing a plan. */
    public static void requireFonts() throws PreviewException {
        try {
            layout("A", 12).getOutline(null);
        } catch (LinkageError | InternalError | RuntimeException e) {
            // The type of the error depends on what is missing: a native library, fontconfig, or every font.
            throw new PreviewException("a PNG needs fonts, and Java finds none here; write an .svg instead, or install"
                    + " fontconfig and a font (apt install fontconfig fonts-dejavu-core)");
        }
    }

    /** Whether the file is a picture, and not a plan. */
    public static boolean isArtwork(Path file) {
        try {
            BufferedImage image = ImageIO.read(file.toFile());
            return image != null && image.getRGB(0, 0) != SIGNATURE;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    void paintFill(String role, List<float[]> outlines, int colour) {
        graphics.setColor(new Color(colour));
        graphics.fill(Outlines.path(outlines));
    }

    @Override
    void paintStroke(String role, List<float[]> lines, int colour, float width, boolean dashed) {
        usePen(colour, width, dashed);
        // One at a time: a path of many overlapping strokes is far slower.
        lines.forEach(line -> graphics.draw(Outlines.path(List.of(line))));
    }

    @Override
    void paintText(String text, float x, float y, int size, int colour, boolean centred) {
        if (isThumbnail || text.isEmpty()) {
            return;
        }
        TextLayout layout = layout(text, size);
        float left = x - (centred ? layout.getAdvance() / 2 : 0);
        Shape letters = layout.getOutline(AffineTransform.getTranslateInstance(left, Math.round(y)));
        usePen(Palette.PAGE, HALO, false);
        graphics.draw(letters);
        graphics.setColor(new Color(colour));
        graphics.fill(letters);
    }

    @Override
    byte[] finish() {
        graphics.dispose();
        if (!isThumbnail) {
            image.setRGB(0, 0, SIGNATURE);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static TextLayout layout(String text, int size) {
        return new TextLayout(
                text, new Font(Font.SANS_SERIF, Font.PLAIN, size), new FontRenderContext(null, true, true));
    }

    private void usePen(int colour, float width, boolean dashed) {
        float[] dashes = dashed ? new float[] {DASH} : null;
        graphics.setColor(new Color(colour));
        graphics.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, dashes, 0));
    }
}
