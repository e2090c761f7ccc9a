package citadel.spatial.internal.cut;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.internal.mesh.ConvexArea;
import citadel.spatial.internal.mesh.NavFrame;
import java.util.Arrays;

/**
 * The area that one obstacle closes to an agent's centre: its outline grown by the agent's radius, as the space inside
 * a ring of lines. The lines are tangents to the true curve. It is in the navigation frame, and immutable.
 */
final class ObstacleOutline {
    private static final int LEAST_LINES = 8;
    private static final int MOST_LINES = 256;

    /**
     * How far the lines may lie outside a curve, in radii. Each line makes a piece that searches must cross, so fewer
     * are better.
     */
    private static final double SLACK = 0.085;

    final double minX;
    final double minZ;
    final double maxX;
    final double maxZ;
    final double bottom;
    final double top;

    /** Each line's outward normal and its distance from the origin. Long sides come first, to keep the pieces few. */
    private final double[] lines;

    /** The radius is in navigation units. */
    ObstacleOutline(Obstacle obstacle, NavFrame frame, double radius) {
        // Any obstacle is a rectangle with rounded corners: a cylinder's rectangle has no size.
        double halfX = 0;
        double halfZ = 0;
        double turn = 0;
        double rounding = radius;
        double height;
        if (obstacle instanceof Obstacle.Box box) {

            halfX = box.size().x() / 2 / frame.unit();
            halfZ = frame.up().depthOf(box.size()) / 2 / frame.unit();
            height = frame.up().heightOf(box.size()) / frame.unit();
            turn = frame.up() == UpAxis.Y ? -box.yaw() : box.yaw();
        } else {
            Obstacle.Cylinder cylinder = (Obstacle.Cylinder) obstacle;
            rounding += cylinder.radius() / frame.unit();
            height = cylinder.height() / frame.unit();
        }
        Vec3 centre = frame.toNav(obstacle.center());
        bottom = centre.y() - height / 2;
        top = centre.y() + height / 2;
        double cos = StrictMath.cos(turn);
        double sin = StrictMath.sin(turn);
        double reachX = (halfX + rounding) * Math.abs(cos) + (halfZ + rounding) * Math.abs(sin);
        double reachZ = (halfX + rounding) * Math.abs(sin) + (halfZ + rounding) * Math.abs(cos);
        minX = centre.x() - reachX;
        maxX = centre.x() + reachX;
        minZ = centre.z() - reachZ;
        maxZ = centre.z() + reachZ;
        int count = lineCount(rounding, radius);
        lines = new double[3 * count];
        for (int line = 0; line < count; line++) {
            // Reversed bits give the four sides, then the diagonals, then any angles between those.
            double angle = 2 * Math.PI * (Integer.reverse(line) >>> Integer.numberOfLeadingZeros(count - 1)) / count;
            double along = StrictMath.cos(angle);
            double across = StrictMath.sin(angle);
            double x = along * cos - across * sin;
            double z = along * sin + across * cos;
            lines[3 * line] = x;
            lines[3 * line + 1] = z;
            lines[3 * line + 2] =
                    x * centre.x() + z * centre.z() + halfX * Math.abs(along) + halfZ * Math.abs(across) + rounding;
        }
    }

    private static int lineCount(double rounding, double radius) {
        int count = LEAST_LINES;
        while (count < MOST_LINES && rounding * (1 / StrictMath.cos(Math.PI / count) - 1) > SLACK * radius) {
            count *= 2;
        }
        return count;
    }

    /** Whether the two differ only in height. */
    boolean hasPlanOf(ObstacleOutline other) {
        return Arrays.equals(lines, other.lines);
    }

    int lineCount() {
        return lines.length / 3;
    }

    /** How far a point is beyond a line; negative on the obstacle's side. */
    double beyond(int line, double x, double z) {
        return lines[3 * line] * x + lines[3 * line + 1] * z - lines[3 * line + 2];
    }

    /** The part of a convex outline that is at least {@code depth} inside. It has no corners if there is none. */
    double[] overlap(double[] outline, double depth) {
        for (int at = 0; at < lines.length && outline.length > 0; at += 3) {
            outline = ConvexArea.keepBelow(outline, lines[at], lines[at + 1], lines[at + 2] - depth);
        }
        return outline;
    }
}
