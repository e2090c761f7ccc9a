package citadel.system.movement;

import citadel.map.Vec3;

/** An upright box of the {@link Course}, in metres with Y up. The yaw turns +Z towards +X. */
record Block(Vec3 center, Vec3 size, double yaw) {
    static Block between(double x0, double z0, double x1, double z1, double bottom, double top) {
        Vec3 low = new Vec3(x0, bottom, z0);
        Vec3 high = new Vec3(x1, top, z1);
        return new Block(low.lerp(high, 0.5), high.minus(low), 0);
    }

    double top() {
        return center.y() + size.y() / 2;
    }

    double bottom() {
        return center.y() - size.y() / 2;
    }

    Vec3 toLocal(Vec3 point) {
        return turned(point.minus(center), -yaw);
    }

    Vec3 fromLocal(Vec3 local) {
        return center.plus(turned(local, yaw));
    }

    /** The level vector to a point from the nearest point of the footprint. It is zero over the footprint. */
    Vec3 offsetOf(Vec3 point) {
        Vec3 local = toLocal(point);
        return turned(new Vec3(beyond(local.x(), size.x() / 2), 0, beyond(local.z(), size.z() / 2)), yaw);
    }

    private static double beyond(double value, double half) {
        return value - Math.max(-half, Math.min(value, half));
    }

    private static Vec3 turned(Vec3 v, double angle) {
        if (angle == 0) {
            return v;
        }
        double cos = Math.cos(angle);
        double sin = Math.sin(angle);
        return new Vec3(v.x() * cos + v.z() * sin, v.y(), v.z() * cos - v.x() * sin);
    }
}
