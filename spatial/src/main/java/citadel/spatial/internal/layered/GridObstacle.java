package citadel.spatial.internal.layered;

import citadel.map.Layers;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;

/** An obstacle on a layered grid: its outline in plan, and the heights that it fills. */
final class GridObstacle {
    private static final int ALL_HEIGHTS = 0xffff;

    /** Half the width of a walker, in map units. An outline that only grazes a cell leaves it open. */
    private static final double HALF_BODY = Layers.CELL / 4.0;

    /** One bit for each height at which it blocks a bridge. If none is set, it is above or below the whole map. */
    private final int heights;

    /** Half the size of the outline's bounds. */
    final double reachX;

    final double reachZ;
    final Vec3 center;

    private final Obstacle obstacle;
    private final double cos;
    private final double sin;

    GridObstacle(Obstacle obstacle) {
        this.obstacle = obstacle;
        center = obstacle.center();
        if (obstacle instanceof Obstacle.Box box) {
            cos = Math.cos(box.yaw());
            sin = Math.sin(box.yaw());
            reachX =
                    (Math.abs(cos) * box.size().x() + Math.abs(sin) * box.size().z()) / 2;
            reachZ =
                    (Math.abs(sin) * box.size().x() + Math.abs(cos) * box.size().z()) / 2;
            heights = heights(center.y(), box.size().y());
        } else {
            Obstacle.Cylinder cylinder = (Obstacle.Cylinder) obstacle;
            cos = 1;
            sin = 0;
            reachX = cylinder.radius();
            reachZ = cylinder.radius();
            heights = heights(center.y(), cylinder.height());
        }
    }

    /** Height 0 meets every level, whether it is the obstacle's or the walker's. */
    private static int heights(double middle, double tallness) {
        double base = middle - tallness / 2;
        double top = middle + tallness / 2;
        if (top <= 0 || base > Layers.BRIDGE) {
            return 0;
        }
        int filled = 0;
        for (int height = 0; height <= Layers.BRIDGE; height++) {
            if ((height >= base && height < top) || (tallness < 1 && height == Math.round(middle))) {
                filled |= 1 << height;
            }
        }
        return filled == 1 << Layers.JOIN ? ALL_HEIGHTS : filled | 1 << Layers.JOIN;
    }

    /** One bit for each height. Only a bridge has more than one level, so elsewhere it need not match the cell's height. */
    int closedHeights(boolean onBridge) {
        return onBridge || heights == 0 ? heights : ALL_HEIGHTS;
    }

    boolean contains(Vec3 point) {
        return meets(point.x(), point.z(), 0, 0);
    }

    boolean covers(int x, int y) {
        return meets((x + 0.5) * Layers.CELL, (y + 0.5) * Layers.CELL, HALF_BODY, HALF_BODY);
    }

    /** Whether it stands like a fence between the middles of two cells that it leaves open. Either dx or dy is 1. */
    boolean parts(int x, int y, int dx, int dy) {
        double half = Layers.CELL / 2.0;
        return meets((2 * x + 1 + dx) * half, (2 * y + 1 + dy) * half, dx * half, dy * half)
                && !covers(x, y)
                && !covers(x + dx, y + dy);
    }

    /** Whether the outline overlaps an upright rectangle, given by its middle and half its size. */
    private boolean meets(double x, double z, double halfX, double halfZ) {
        double dx = x - center.x();
        double dz = z - center.z();
        if (Math.abs(dx) >= reachX + halfX || Math.abs(dz) >= reachZ + halfZ) {
            return false;
        }
        if (obstacle instanceof Obstacle.Box box) {
            return Math.abs(dx * cos - dz * sin) < box.size().x() / 2 + halfX * Math.abs(cos) + halfZ * Math.abs(sin)
                    && Math.abs(dx * sin + dz * cos)
                            < box.size().z() / 2 + halfX * Math.abs(sin) + halfZ * Math.abs(cos);
        }
        double gapX = Math.max(0, Math.abs(dx) - halfX);
        double gapZ = Math.max(0, Math.abs(dz) - halfZ);
        return gapX * gapX + gapZ * gapZ < reachX * reachX;
    }
}
