package citadel.spatial.internal.crowd;

import citadel.map.Vec3;
import citadel.spatial.internal.mesh.Planar;

/** The line that a walker took in the last step, corners included, for interpolating its position within that step. */
final class StepPath {
    static final int MAX_LEGS = 8;

    /** Per point: x, z and the distance from the first. */
    private final double[] points = new double[3 * (MAX_LEGS + 1)];

    private int legs;
    private double firstY;
    private double lastY;

    void begin(double x, double y, double z) {
        legs = 0;
        points[0] = x;
        points[1] = z;
        firstY = y;
        lastY = y;
    }

    void add(double x, double z) {
        int last = 3 * legs++;
        points[last + 3] = x;
        points[last + 4] = z;
        points[last + 5] = points[last + 2] + Planar.distance(points[last], points[last + 1], x, z);
    }

    void shift(double x, double z) {
        for (int at = 0; at <= 3 * legs; at += 3) {
            points[at] += x;
            points[at + 1] += z;
        }
    }

    void endAtHeight(double y) {
        lastY = y;
    }

    double length() {
        return points[3 * legs + 2];
    }

    boolean isStill() {
        return length() == 0 && firstY == lastY;
    }

    Vec3 position(Steering crowd, double fraction) {
        double y = Planar.lerp(firstY, lastY, fraction);
        if (length() == 0) {
            return crowd.up.vector(points[0], y, points[1]);
        }
        int at = legAt(fraction);
        double along = (fraction * length() - points[at + 2]) / (points[at + 5] - points[at + 2]);
        return crowd.up.vector(
                Planar.lerp(points[at], points[at + 3], along), y, Planar.lerp(points[at + 1], points[at + 4], along));
    }

    Vec3 velocity(Steering crowd, double fraction) {
        double rising = (lastY - firstY) / Steering.STEP;
        if (length() == 0) {
            return crowd.up.vector(0, rising, 0);
        }
        int at = legAt(fraction);
        double scale = length() / (points[at + 5] - points[at + 2]) / Steering.STEP;
        return crowd.up.vector(
                (points[at + 3] - points[at]) * scale, rising, (points[at + 4] - points[at + 1]) * scale);
    }

    /** The offset of the first point of a leg that has some length. */
    private int legAt(double fraction) {
        int at = 0;
        while (points[at + 5] == 0 || points[at + 5] < fraction * length()) {
            at += 3;
        }
        return at;
    }
}
