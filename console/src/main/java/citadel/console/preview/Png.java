package citadel.console.preview;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Paints a drawing with Java 2D, which needs no display but does need a font. */
public final class Png {
    /**
     * The top left pixel of every plan. It looks white, but marks the file as a plan and not one of a level's own
     * images.
     */
    private static final int SIGNATURE = 0xFFFDFEFC;

    private Png() {}

    /** Call this before {@link #encode}. */
    public static void requireFonts() throws PreviewException {
        try {
            layout("A", 12).getOutline(null);
        } catch (LinkageError | InternalError | RuntimeException e) {
            // The type of the error depends on what is missing: a native library, fontconfig, or every font.
            throw new PreviewException("a PNG needs fonts, and Java finds none here; write an .svg instead, or install"
                    + " fontconfig and a font (apt install fontconfig fonts-dejavu-core)");
        }
    }

    /** Whether the file is a picture, and not one that {@link #encode} made. */
    public static boolean isArtwork(Path file) {
        try {
            BufferedImage image = ImageIO.read(file.toFile());
            return image != null && image.getRGB(0, 0) != SIGNATURE;
        } catch (IOException e) {
            return false;
        }
    }

    public static byte[] encode(Drawing drawing) throws IOException {
        BufferedImage image = new BufferedImage(drawing.width, drawing.height, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setColor(new Color(Palette.PAGE));
        graphics.fillRect(0, 0, drawing.width, drawing.height);
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        drawing.items.forEach(item -> paint(item, graphics));
        graphics.dispose();
        image.setRGB(0, 0, SIGNATURE);
        return bytes(image);
    }

    static byte[] bytes(BufferedImage image) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        }
        return bytes.toByteArray();
    }

    static void paint(Drawing.Item item, Graphics2D graphics) {
        if (item instanceof Drawing.Fill fill) {
            graphics.setColor(new Color(fill.colour()));
            graphics.fill(path(fill.outlines()));
        } else if (item instanceof Drawing.Stroke stroke) {
            graphics.setColor(new Color(stroke.colour()));
            graphics.setStroke(pen(stroke.width(), stroke.dashed()));
            // One at a time: a path of many overlapping strokes is far slower.
            stroke.lines().forEach(line -> graphics.draw(path(List.of(line))));
        } else if (item instanceof Drawing.Text text && !text.text().isEmpty()) {
            TextLayout layout = layout(text.text(), text.size());
            float left = text.x() - (text.centred() ? layout.getAdvance() / 2 : 0);
            Shape letters = layout.getOutline(AffineTransform.getTranslateInstance(left, Math.round(text.y())));
            graphics.setColor(new Color(Palette.PAGE));
            graphics.setStroke(pen(Drawing.HALO, false));
            graphics.draw(letters);
            graphics.setColor(new Color(text.colour()));
            graphics.fill(letters);
        }
    }

    private static TextLayout layout(String text, int size) {
        return new TextLayout(
                text, new Font(Font.SANS_SERIF, Font.PLAIN, size), new FontRenderContext(null, true, true));
    }

    private static BasicStroke pen(float width, boolean dashed) {
        float[] dashes = dashed ? new float[] {Drawing.DASH} : null;
        return new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, dashes, 0);
    }

    static Path2D path(List<float[]> parts) {
        Path2D path = new Path2D.Float();
        for (float[] part : parts) {
            path.moveTo(part[0], part[1]);
            for (int i = 2; i < part.length; i += 2) {
                path.lineTo(part[i], part[i + 1]);
            }
        }
        return path;
    }
}
