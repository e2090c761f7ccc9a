package citadel.cook.solid.csg;

import citadel.cook.solid.Box;
import citadel.cook.solid.FaceCut;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;

/**
 * An immutable convex piece of a face. It keeps the whole face's plane, since the corners of a thin piece would give an
 * imprecise one.
 */
final class Facet {
    /** The points whose dot product with the unit normal is the offset. */
    record Plane(Vector3d normal, double offset) {
        static Plane through(Vector3d point, Vector3d normal) {
            return new Plane(normal, normal.dot(point));
        }

        double height(Vector3d point) {
            return normal.dot(point) - offset;
        }
    }

    final Vector3d[] points;
    final Plane plane;
    final int group;
    final Box box;
    final double area;

    Facet(Vector3d[] points, Plane plane, int group) {
        this.points = points;
        this.plane = plane;
        this.group = group;
        this.box = Box.around(points);
        this.area = FaceCut.normal(points).length() / 2;
    }

    Facet flipped() {
        Vector3d[] reversed = new Vector3d[points.length];
        Arrays.setAll(reversed, i -> points[points.length - 1 - i]);
        return new Facet(reversed, new Plane(new Vector3d(plane.normal).negate(), -plane.offset), group);
    }

    Vector3d centre() {
        Vector3d sum = new Vector3d();
        for (Vector3d point : points) {
            sum.add(point);
        }
        return sum.div(points.length);
    }

    /** How far it reaches in front of a plane, or with a side of -1 behind it. Negative if it does not get there. */
    double reach(Plane other, int side) {
        double reach = Double.NEGATIVE_INFINITY;
        for (Vector3d point : points) {
            reach = Math.max(reach, side * other.height(point));
        }
        return reach;
    }

    boolean straddles(Plane other, double margin) {
        return reach(other, 1) > margin && reach(other, -1) > margin;
    }

    /** The part on one side of a plane that it straddles. A corner within the margin of the plane is in both parts. */
    Facet part(Plane cutPlane, int side, double margin) {
        List<Vector3d> kept = new ArrayList<>();
        for (int i = 0; i < points.length; i++) {
            Vector3d from = points[i];
            Vector3d to = points[(i + 1) % points.length];
            double a = cutPlane.height(from);
            double b = cutPlane.height(to);
            if (side * a >= -margin) {
                kept.add(from);
            }
            if (Math.min(a, b) < -margin && Math.max(a, b) > margin) {
                kept.add(new Vector3d(from).lerp(to, a / (a - b)));
            }
        }
        return new Facet(kept.toArray(Vector3d[]::new), plane, group);
    }

    /** The plane through the edge from a corner to the next, perpendicular to the facet and facing out. */
    Plane edgePlane(int corner) {
        Vector3d out = new Vector3d(points[(corner + 1) % points.length])
                .sub(points[corner])
                .cross(plane.normal);
        return Plane.through(points[corner], out.normalize());
    }

    /** Whether the point is over it, or within the margin of being so. */
    boolean covers(Vector3d point, double margin) {
        for (int corner = 0; corner < points.length; corner++) {
            if (edgePlane(corner).height(point) > margin) {
                return false;
            }
        }
        return true;
    }

    /** Whether the planes are within the tolerance wherever both facets may be. Both get the same answer. */
    boolean isCoplanar(Facet other, double tolerance) {
        double cosine = plane.normal.dot(other.plane.normal);
        if (Math.abs(cosine) < 0.999_999) {
            return false;
        }
        double sign = Math.signum(cosine);
        double gap = sign * other.plane.offset - plane.offset;
        double spread = 0;
        for (int axis = 0; axis < 3; axis++) {
            double low = Math.max(box.min().get(axis), other.box.min().get(axis));
            double high = Math.min(box.max().get(axis), other.box.max().get(axis));
            double tilt = plane.normal.get(axis) - sign * other.plane.normal.get(axis);
            gap += tilt * (low + high) / 2;
            spread += Math.abs(tilt * (high - low)) / 2;
        }
        return Math.abs(gap) + spread <= tolerance;
    }
}
