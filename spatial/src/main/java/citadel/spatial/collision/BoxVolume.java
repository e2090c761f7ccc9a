package citadel.spatial.collision;

import citadel.map.Bounds;
import citadel.map.Marker;
import citadel.map.Vec3;
import citadel.spatial.collision.MarkerIndex.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * A marker's rotated box, tested against an actor's upright axis. The axis touches the box when its middle is inside
 * the box stretched up and down by half the axis. That solid is the overlap of six slabs: three along the box's own
 * axes, and three at right angles to both an edge and the vertical. A move is clipped against them as in Kay and
 * Kajiya's ray test.
 */
final class BoxVolume implements MarkerVolume {
    private static final List<Vec3> AXES = List.of(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1));
    /** An edge whose sine to the vertical is below this is upright, and gives no slab of its own. */
    private static final double UPRIGHT = 1e-6;

    private record Slab(Vec3 normal, double halfWidth, double rise) {}

    private final Vec3 center;
    private final List<Vec3> halfEdges = new ArrayList<>(3);
    private final List<Slab> slabs = new ArrayList<>(6);

    BoxVolume(Marker marker, Vec3 center, Vec3 up) {
        this.center = center;
        List<Vec3> axes = AXES.stream().map(marker.rotation()::apply).toList();
        for (int i = 0; i < 3; i++) {
            halfEdges.add(axes.get(i).times(AXES.get(i).dot(marker.size()) / 2));
        }
        for (Vec3 axis : axes) {
            addSlab(axis, up);
            Vec3 across = axis.cross(up);
            if (across.length() > UPRIGHT) {
                addSlab(across, up);
            }
        }
    }

    @Override
    public Bounds bounds() {
        Vec3 half = new Vec3(halfWidth(AXES.get(0)), halfWidth(AXES.get(1)), halfWidth(AXES.get(2)));
        return new Bounds(center.minus(half), center.plus(half));
    }

    @Override
    public List<Span> clip(Vec3 start, Vec3 end, double height) {
        Vec3 first = start.minus(center);
        Vec3 last = end.minus(center);
        double from = 0;
        double to = 1;
        for (Slab slab : slabs) {
            double limit = slab.halfWidth + slab.rise * height / 2;
            double a = first.dot(slab.normal);
            double b = last.dot(slab.normal);
            if (Math.min(a, b) > limit || Math.max(a, b) < -limit) {
                return List.of();
            }
            if (Math.abs(a) > limit) {
                from = Math.max(from, (Math.copySign(limit, a) - a) / (b - a));
            }
            if (Math.abs(b) > limit) {
                // The fraction must stay below 1 after rounding, because 1 means that the move ends inside.
                to = Math.min(Math.min(to, Math.nextDown(1.0)), (Math.copySign(limit, b) - a) / (b - a));
            }
        }
        return from <= to ? List.of(new Span(from, to)) : List.of();
    }

    private void addSlab(Vec3 normal, Vec3 up) {
        slabs.add(new Slab(normal, halfWidth(normal), Math.abs(normal.dot(up))));
    }

    private double halfWidth(Vec3 direction) {
        double sum = 0;
        for (Vec3 edge : halfEdges) {
            sum += Math.abs(edge.dot(direction));
        }
        return sum;
    }
}
