package citadel.spatial.internal.collision;

import citadel.map.UpAxis;
import citadel.map.Vec3;
import citadel.spatial.collision.Obstacle;
import citadel.spatial.collision.Shape;

/** An {@link Obstacle} in the upright frame. Being upright, it is measured in plan and in height separately. */
final class Prism implements ConvexSolid {
    final long id;
    final Obstacle obstacle;
    final Vec3 centre;
    /** Half the size of its bounding box. */
    final Vec3 extent;

    private final boolean round;
    private final double halfX;
    private final double halfZ;
    // Its own X axis is (cos, 0, sin).
    private final double cos;
    private final double sin;

    Prism(long id, Obstacle obstacle, UpAxis up) {
        this.id = id;
        this.obstacle = obstacle;
        this.centre = up.upright(obstacle.center());
        Vec3 size;
        double yaw = 0;
        if (obstacle instanceof Obstacle.Box box) {
            size = up.upright(box.size());
            yaw = up == UpAxis.Y ? -box.yaw() : box.yaw();
        } else {
            Obstacle.Cylinder cylinder = (Obstacle.Cylinder) obstacle;
            size = new Vec3(2 * cylinder.radius(), cylinder.height(), 2 * cylinder.radius());
        }
        round = obstacle instanceof Obstacle.Cylinder;
        halfX = size.x() / 2;
        halfZ = size.z() / 2;
        cos = StrictMath.cos(yaw);
        sin = StrictMath.sin(yaw);
        extent = new Vec3(
                halfX * Math.abs(cos) + halfZ * Math.abs(sin),
                size.y() / 2,
                halfX * Math.abs(sin) + halfZ * Math.abs(cos));
    }

    @Override
    public void measure(Shape shape, double x, double y, double z, Gap gap) {
        double offX = x - centre.x();
        double offY = y - centre.y();
        double offZ = z - centre.z();
        if (round) {
            toRectangle(offX, offZ, shape.coreWidth(), shape.coreWidth(), gap);
            gap.size -= halfX;
        } else if (shape.isBox()) {
            separate(offX, offZ, shape.coreWidth(), gap);
        } else {
            toRectangle(offX * cos + offZ * sin, offZ * cos - offX * sin, halfX, halfZ, gap);
            gap.set(gap.size, gap.x * cos - gap.z * sin, 0, gap.x * sin + gap.z * cos);
        }
        double apart = Math.abs(offY) - extent.y() - shape.coreHeight();
        double side = offY < 0 ? -1 : 1;
        if (!shape.isBox() && apart > 0 && gap.size > 0) {
            double distance = Math.sqrt(apart * apart + gap.size * gap.size);
            gap.set(distance, gap.x * gap.size / distance, side * apart / distance, gap.z * gap.size / distance);
        } else if (apart > gap.size) {
            gap.set(apart, 0, side, 0);
        }
        gap.size -= shape.rounding();
        double level = Math.max(-extent.y(), Math.min(offY, extent.y())) - offY;
        gap.along = Math.max(-shape.coreHeight(), Math.min(level, shape.coreHeight()));
    }

    /** The signed distance in plan from a rectangle about the origin to a point. */
    private static void toRectangle(double x, double z, double halfX, double halfZ, Gap gap) {
        double outX = Math.abs(x) - halfX;
        double outZ = Math.abs(z) - halfZ;
        if (outX > 0 && outZ > 0) {
            double distance = Math.sqrt(outX * outX + outZ * outZ);
            gap.set(distance, Math.copySign(outX, x) / distance, 0, Math.copySign(outZ, z) / distance);
        } else if (outX >= outZ) {
            gap.set(outX, Math.copySign(1, x), 0, 0);
        } else {
            gap.set(outZ, 0, 0, Math.copySign(1, z));
        }
    }

    /** The widest separation in plan from a square, along the axes of either. */
    private void separate(double x, double z, double half, Gap gap) {
        double turned = half * (Math.abs(cos) + Math.abs(sin));
        gap.size = Double.NEGATIVE_INFINITY;
        offerAxis(x, z, cos, sin, halfX + turned, gap);
        offerAxis(x, z, -sin, cos, halfZ + turned, gap);
        offerAxis(x, z, 1, 0, extent.x() + half, gap);
        offerAxis(x, z, 0, 1, extent.z() + half, gap);
    }

    private static void offerAxis(double x, double z, double axisX, double axisZ, double reach, Gap gap) {
        double along = x * axisX + z * axisZ;
        if (Math.abs(along) - reach > gap.size) {
            double side = along < 0 ? -1 : 1;
            gap.set(Math.abs(along) - reach, side * axisX, 0, side * axisZ);
        }
    }

    /**
     * Finds where a ray first crosses the surface, which from inside is where it leaves. Sets the gap to that fraction
     * of the displacement, or infinity, and to the normal that faces the ray.
     */
    void cross(Vec3 origin, Vec3 displacement, Gap gap) {
        Vec3 from = origin.minus(centre);
        double x = from.x() * cos + from.z() * sin;
        double z = from.z() * cos - from.x() * sin;
        double dx = displacement.x() * cos + displacement.z() * sin;
        double dz = displacement.z() * cos - displacement.x() * sin;
        Span inHeight = Span.ofSlab(from.y(), displacement.y(), extent.y());
        Span inWidth = round ? Span.ofCircle(x, z, dx, dz, halfX) : Span.ofSlab(x, dx, halfX);
        Span inDepth = round ? inWidth : Span.ofSlab(z, dz, halfZ);
        double entry = Math.max(inHeight.entry, Math.max(inWidth.entry, inDepth.entry));
        double exit = Math.min(inHeight.exit, Math.min(inWidth.exit, inDepth.exit));
        double at = entry >= 0 ? entry : exit;
        if (!(entry <= exit && at >= 0)) {
            gap.size = Double.POSITIVE_INFINITY;
        } else if (inHeight.endsAt(at)) {
            gap.set(at, 0, -Math.signum(displacement.y()), 0);
        } else if (round) {
            double scale = (entry >= 0 ? 1 : -1) / halfX;
            gap.set(at, (x + at * dx) * scale, 0, (z + at * dz) * scale);
        } else if (inWidth.endsAt(at)) {
            gap.set(at, -Math.signum(dx) * cos, 0, -Math.signum(dx) * sin);
        } else {
            gap.set(at, Math.signum(dz) * sin, 0, -Math.signum(dz) * cos);
        }
    }

    /** The fractions of a ray between which it is inside something. */
    private record Span(double entry, double exit) {
        static final Span ALWAYS = new Span(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        static final Span NEVER = new Span(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

        static Span ofSlab(double start, double move, double half) {
            if (move == 0) {
                return Math.abs(start) <= half ? ALWAYS : NEVER;
            }
            double far = Math.copySign(half, move);
            return new Span((-far - start) / move, (far - start) / move);
        }

        static Span ofCircle(double x, double z, double dx, double dz, double radius) {
            double squared = dx * dx + dz * dz;
            if (squared == 0) {
                return x * x + z * z <= radius * radius ? ALWAYS : NEVER;
            }
            // Solving around the closest approach keeps the precision for a small circle that is far away.
            double closest = -(x * dx + z * dz) / squared;
            double missX = x + closest * dx;
            double missZ = z + closest * dz;
            double spare = radius * radius - missX * missX - missZ * missZ;
            if (spare < 0) {
                return NEVER;
            }
            double half = Math.sqrt(spare / squared);
            return new Span(closest - half, closest + half);
        }

        boolean endsAt(double fraction) {
            return fraction == entry || fraction == exit;
        }
    }
}
