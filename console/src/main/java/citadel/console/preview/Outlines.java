package citadel.console.preview;

import java.awt.geom.Path2D;
import java.util.Arrays;
import java.util.List;

/** Makes and measures outlines on the page, which are x, y pairs. */
final class Outlines {
    private Outlines() {}

    static float[] of(double... coordinates) {
        float[] outline = new float[coordinates.length];
        for (int i = 0; i < outline.length; i++) {
            outline[i] = (float) coordinates[i];
        }
        return outline;
    }

    static float[] rectangle(double x, double y, double width, double height) {
        return of(x, y, x + width, y, x + width, y + height, x, y + height);
    }

    static float[] regular(double x, double y, double radius, int corners) {
        float[] outline = new float[2 * corners];
        for (int i = 0; i < corners; i++) {
            outline[2 * i] = (float) (x + radius * StrictMath.sin(2 * Math.PI * i / corners));
            outline[2 * i + 1] = (float) (y - radius * StrictMath.cos(2 * Math.PI * i / corners));
        }
        return outline;
    }

    /** The outline as a line that returns to its start. */
    static float[] closed(float[] outline) {
        float[] line = Arrays.copyOf(outline, outline.length + 2);
        System.arraycopy(outline, 0, line, outline.length, 2);
        return line;
    }

    /** Positive if the outline runs clockwise on the page. */
    static double signedArea(float[] outline) {
        double twice = 0;
        for (int i = 0; i < outline.length; i += 2) {
            int next = (i + 2) % outline.length;
            twice += (double) outline[i] * outline[next + 1] - (double) outline[next] * outline[i + 1];
        }
        return twice / 2;
    }

    static void windClockwise(float[] outline) {
        if (signedArea(outline) < 0) {
            float[] original = outline.clone();
            for (int i = 0; i < outline.length; i += 2) {
                System.arraycopy(original, outline.length - 2 - i, outline, i, 2);
            }
        }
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
