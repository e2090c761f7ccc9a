package citadel.spatial.internal.collision;

import citadel.spatial.collision.Shape;

/**
 * A two-sided triangle, which may be degenerate, loaded from a {@link TriangleTree}. A capsule is measured by closest
 * points (Ericson, Real-Time Collision Detection, 5.1), and a box or a pierced capsule by separating axes (5.2.9).
 */
final class TrianglePiece implements ConvexSolid {
    /** A capsule's axis that is nearer than this to the triangle gives no direction to push in. In radii. */
    private static final double PIERCED = 1e-7;

    private double ax;
    private double ay;
    private double az;
    // The other two corners, relative to the first.
    private double bx;
    private double by;
    private double bz;
    private double cx;
    private double cy;
    private double cz;
    // The normal, which has unit length, or is 0 if there is no area.
    private double nx;
    private double ny;
    private double nz;

    /** {@code up} is the index of the map's up axis. */
    void load(float[] data, int at, int up) {
        int depth = 3 - up;
        ax = data[at];
        ay = data[at + up];
        az = data[at + depth];
        bx = data[at + 3] - ax;
        by = data[at + 3 + up] - ay;
        bz = data[at + 3 + depth] - az;
        cx = data[at + 6] - ax;
        cy = data[at + 6 + up] - ay;
        cz = data[at + 6 + depth] - az;
        nx = by * cz - bz * cy;
        ny = bz * cx - bx * cz;
        nz = bx * cy - by * cx;
        double length = Math.sqrt(nx * nx + ny * ny + nz * nz);
        if (length > 0) {
            nx /= length;
            ny /= length;
            nz /= length;
        }
    }

    /** Whether the shape keeps more than a margin from the triangle's plane all through a move. */
    boolean planeIsClear(Shape shape, double margin, double x, double y, double z, double dx, double dy, double dz) {
        double reach = coreReach(shape, nx, ny, nz) + shape.rounding() + margin;
        double start = nx * (x - ax) + ny * (y - ay) + nz * (z - az);
        double end = start + nx * dx + ny * dy + nz * dz;
        return Math.min(start, end) > reach || Math.max(start, end) < -reach;
    }

    private static double coreReach(Shape shape, double x, double y, double z) {
        return shape.coreWidth() * (Math.abs(x) + Math.abs(z)) + shape.coreHeight() * Math.abs(y);
    }

    @Override
    public void measure(Shape shape, double x, double y, double z, Gap gap) {
        if (shape.isBox() || !measureAxis(shape, x - ax, y - ay, z - az, gap)) {
            separate(shape, x - ax, y - ay, z - az, gap);
        }
        gap.size -= shape.rounding();
    }

    /**
     * The shortest way off one triangle may be sideways, into the next. So a shape that is over the triangle leaves
     * along its normal.
     */
    @Override
    public void measureToLeave(Shape shape, double x, double y, double z, Gap gap) {
        measure(shape, x, y, z, gap);
        if (gap.size <= -shape.rounding() && isOver(x - ax, y - ay, z - az)) {
            gap.size = Double.NEGATIVE_INFINITY;
            offerAxis(shape, x - ax, y - ay, z - az, nx, ny, nz, gap);
            gap.size -= shape.rounding();
            gap.along = -Math.signum(gap.y) * shape.coreHeight();
        }
    }

    /** Measures to a capsule's axis. Returns false if the axis touches the triangle. */
    private boolean measureAxis(Shape shape, double x, double y, double z, Gap gap) {
        double half = shape.coreHeight();
        double least = PIERCED * shape.rounding();
        double height = nx * x + ny * y + nz * z;
        double side = height < 0 ? -1 : 1;
        double clear = Math.abs(height) - half * Math.abs(ny);
        gap.along = clear > 0 || ny == 0 ? -Math.signum(side * ny) * half : -height / ny;
        if (isOver(x, y + gap.along, z)) {
            gap.set(clear, side * nx, side * ny, side * nz);
            return clear > least;
        }
        gap.size = Double.POSITIVE_INFINITY;
        offerEdge(half, -x, -y, -z, bx, by, bz, gap);
        offerEdge(half, -x, -y, -z, cx, cy, cz, gap);
        offerEdge(half, bx - x, by - y, bz - z, cx - bx, cy - by, cz - bz, gap);
        double distance = Math.sqrt(gap.size);
        gap.set(distance, gap.x / distance, gap.y / distance, gap.z / distance);
        return distance > least;
    }

    private boolean isOver(double x, double y, double z) {
        double first = turn(bx, by, bz, x, y, z);
        double second = turn(x, y, z, cx, cy, cz);
        double third = turn(cx - bx, cy - by, cz - bz, x - bx, y - by, z - bz);
        // The sum is twice the area. Edges are included, with a margin for rounding, so that a point on a seam is over
        // some triangle.
        return Math.min(first, Math.min(second, third)) > -1e-12 * (first + second + third);
    }

    private double turn(double ux, double uy, double uz, double vx, double vy, double vz) {
        return nx * (uy * vz - uz * vy) + ny * (uz * vx - ux * vz) + nz * (ux * vy - uy * vx);
    }

    /** Keeps the least squared distance and its offset. The edge starts at (x, y, z) from the capsule's centre. */
    private static void offerEdge(double half, double x, double y, double z, double ex, double ey, double ez, Gap gap) {
        double inPlan = ex * ex + ez * ez;
        double t = inPlan > 0 ? clamp(-(x * ex + z * ez) / inPlan, 0, 1) : 0;
        double along = y + t * ey;
        if (Math.abs(along) > half) {
            double end = Math.copySign(half, along);
            double squared = inPlan + ey * ey;
            t = squared > 0 ? clamp(-(x * ex + (y - end) * ey + z * ez) / squared, 0, 1) : 0;
            along = clamp(y + t * ey, -half, half);
        }
        double offX = -(x + t * ex);
        double offY = along - (y + t * ey);
        double offZ = -(z + t * ez);
        double distance = offX * offX + offY * offY + offZ * offZ;
        if (distance < gap.size) {
            gap.set(distance, offX, offY, offZ);
            gap.along = along;
        }
    }

    private static double clamp(double value, double low, double high) {
        return value < low ? low : value > high ? high : value;
    }

    private void separate(Shape shape, double x, double y, double z, Gap gap) {
        gap.size = Double.NEGATIVE_INFINITY;
        offerAxis(shape, x, y, z, nx, ny, nz, gap);
        offerAxis(shape, x, y, z, 0, 1, 0, gap);
        offerAxis(shape, x, y, z, 1, 0, 0, gap);
        offerAxis(shape, x, y, z, 0, 0, 1, gap);
        for (int edge = 0; edge < 3; edge++) {
            double ex = edge == 0 ? bx : edge == 1 ? cx : cx - bx;
            double ey = edge == 0 ? by : edge == 1 ? cy : cy - by;
            double ez = edge == 0 ? bz : edge == 1 ? cz : cz - bz;
            offerAxis(shape, x, y, z, 0, ez, -ey, gap);
            offerAxis(shape, x, y, z, -ez, 0, ex, gap);
            offerAxis(shape, x, y, z, ey, -ex, 0, gap);
        }
    }

    private void offerAxis(Shape shape, double x, double y, double z, double ux, double uy, double uz, Gap gap) {
        double length = Math.sqrt(ux * ux + uy * uy + uz * uz);
        if (length == 0) {
            return;
        }
        // A tie goes upwards if it can. Otherwise it goes the same way for every triangle of a wall, however each is
        // wound.
        double scale = Math.copySign(1 / length, uy != 0 ? uy : ux != 0 ? ux : uz);
        double centre = (ux * x + uy * y + uz * z) * scale;
        double b = (ux * bx + uy * by + uz * bz) * scale;
        double c = (ux * cx + uy * cy + uz * cz) * scale;
        double ahead = centre - Math.max(0, Math.max(b, c));
        double behind = Math.min(0, Math.min(b, c)) - centre;
        double size = Math.max(ahead, behind) - coreReach(shape, ux, uy, uz) / length;
        if (size > gap.size) {
            double signed = ahead >= behind ? scale : -scale;
            gap.set(size, ux * signed, uy * signed, uz * signed);
        }
    }
}
