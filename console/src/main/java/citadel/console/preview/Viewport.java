package citadel.console.preview;

import citadel.console.inspect.MapReport;
import citadel.map.Bounds;
import citadel.map.GameMap;
import citadel.map.Marker;
import citadel.map.UpAxis;
import citadel.map.Vec3;
import java.awt.geom.Rectangle2D;
import java.util.List;

/** Looks down on a level. X runs right; on a Y-up map Z runs down the page, and on a Z-up map Y runs up it. */
final class Viewport {
    static final int LEFT = 72;
    static final int TOP = 96;

    private static final int PADDING = 16;
    private static final int MIN_SIDE = 720;
    private static final int MAX_SIDE = 2000;
    private static final double PIXELS_PER_AGENT_RADIUS = 3;

    /** Pixels to a map unit. */
    final double scale;
    /** The size of the plan's box on the page. */
    final int width;

    final int height;

    private final boolean yUp;
    private final Rectangle2D extent;

    Viewport(GameMap map) {
        yUp = map.requireFrame().up() == UpAxis.Y;
        extent = footprint(MapReport.extentOf(map));
        double radius = map.agentOrDefault().radius();
        // A marker just outside is worth showing. One far away would shrink the level to a dot.
        double reach = Math.max(extent.getWidth(), extent.getHeight()) / 4;
        Rectangle2D near = new Rectangle2D.Double(
                extent.getX() - reach,
                extent.getY() - reach,
                extent.getWidth() + 2 * reach,
                extent.getHeight() + 2 * reach);
        for (Marker marker : map.markers()) {
            if (near.contains(marker.position().x(), down(marker.position()))) {
                extent.add(marker.position().x(), down(marker.position()));
            }
        }
        double longest = Math.max(Math.max(extent.getWidth(), extent.getHeight()), radius / 1000);
        scale = Math.max(MIN_SIDE, Math.min(MAX_SIDE, PIXELS_PER_AGENT_RADIUS * longest / radius)) / longest;
        width = (int) Math.round(extent.getWidth() * scale) + 2 * PADDING;
        height = (int) Math.round(extent.getHeight() * scale) + 2 * PADDING;
    }

    private Rectangle2D footprint(Bounds bounds) {
        Rectangle2D box = new Rectangle2D.Double();
        box.setFrameFromDiagonal(
                bounds.min().x(), down(bounds.min()), bounds.max().x(), down(bounds.max()));
        return box;
    }

    private double down(Vec3 point) {
        return yUp ? point.z() : -point.y();
    }

    double x(Vec3 point) {
        return LEFT + PADDING + (point.x() - extent.getX()) * scale;
    }

    double y(Vec3 point) {
        return TOP + PADDING + (down(point) - extent.getY()) * scale;
    }

    /** The point's coordinate on the up axis, in map units. */
    double elevation(Vec3 point) {
        return yUp ? point.y() : point.z();
    }

    /** The point's coordinate on the axis that runs up or down the page, in map units. */
    double depth(Vec3 point) {
        return yUp ? point.z() : point.y();
    }

    /** The map point with that {@link #depth}, at an elevation of 0. */
    Vec3 point(double x, double depth) {
        return yUp ? new Vec3(x, 0, depth) : new Vec3(x, depth, 0);
    }

    /** The map point under a pixel, at an elevation of 0. */
    Vec3 toMap(double x, double y) {
        double down = extent.getY() + (y - TOP - PADDING) / scale;
        return point(extent.getX() + (x - LEFT - PADDING) / scale, yUp ? down : -down);
    }

    boolean shows(Vec3 point) {
        return x(point) >= LEFT && x(point) <= LEFT + width && y(point) >= TOP && y(point) <= TOP + height;
    }

    /** Rounded to a tenth of a pixel, so that what is too small to see has no area and can be left out. */
    float[] outline(List<Vec3> points) {
        float[] outline = new float[2 * points.size()];
        for (int i = 0; i < points.size(); i++) {
            outline[2 * i] = Math.round(10 * x(points.get(i))) / 10f;
            outline[2 * i + 1] = Math.round(10 * y(points.get(i))) / 10f;
        }
        return outline;
    }
}
