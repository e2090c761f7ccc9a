package citadel.cook.godot.csg;

import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A Curve3D as Godot samples it: each Bézier span is halved until its chords are short, and an up vector is carried
 * along them by parallel transport.
 */
final class BakedCurve {
    static final Vector3dc UP = new Vector3d(0, 1, 0);

    private static final int MAX_HALVINGS = 10;
    private static final double SAME_PLACE = 1e-5;
    private static final double SAME_DIRECTION = 0.999;

    /** A place on the curve, and the direction of the curve there. */
    record Pose(Vector3d position, Vector3d forward, Vector3d up) {}

    private record Sample(Pose pose, double tilt, double distance) {}

    private record Span(Vector3d from, Vector3d leave, Vector3d arrive, Vector3d to, double fromTilt, double toTilt) {
        Vector3d at(double t) {
            double s = 1 - t;
            return new Vector3d(from)
                    .mul(s * s * s)
                    .fma(3 * s * s * t, leave)
                    .fma(3 * s * t * t, arrive)
                    .fma(t * t * t, to);
        }

        /** An end that has no handle points along the whole span. */
        Vector3d tangent(double t) {
            if ((t == 0 && leave.equals(from, SAME_PLACE)) || (t == 1 && arrive.equals(to, SAME_PLACE))) {
                return unit(new Vector3d(to).sub(from));
            }
            double s = 1 - t;
            return unit(new Vector3d(leave)
                    .sub(from)
                    .mul(s * s)
                    .fma(2 * s * t, new Vector3d(arrive).sub(leave))
                    .fma(t * t, new Vector3d(to).sub(arrive)));
        }
    }

    private final List<Sample> samples = new ArrayList<>();
    private final int controlPoints;
    private final double interval;
    private final boolean hasUp;

    BakedCurve(FileSection curve, LimitedCount limit) throws MapException {
        Value data = curve.value("_data");
        // Each control point is its two handles and then its position.
        float[] points = data.isPresent() ? Variants.points(data.get("points"), "PackedVector3Array", 9) : new float[0];
        float[] tilts = data.get("tilts").floats(1);
        controlPoints = points.length / 9;
        if (tilts.length != controlPoints) {
            throw data.invalid("has " + tilts.length + " tilts for " + controlPoints + " points");
        }
        interval = curve.value("bake_interval").number(0.2);
        hasUp = curve.value("up_vector_enabled").flag(true);
        int spans = curve.value("closed").flag(false) ? controlPoints : controlPoints - 1;
        for (int i = 0; i < spans; i++) {
            int next = (i + 1) % controlPoints;
            Vector3d from = point(points, 3 * i + 2);
            Vector3d to = point(points, 3 * next + 2);
            Span span = new Span(
                    from,
                    point(points, 3 * i + 1).add(from),
                    point(points, 3 * next).add(to),
                    to,
                    tilts[i],
                    tilts[next]);
            int before = samples.size();
            if (i == 0) {
                add(span, 0);
            }
            divide(span, 0, 1, 0);
            limit.spend(samples.size() - before, curve);
        }
        if (hasUp && length() > 0) {
            carryUp();
            untwistLoop();
        }
    }

    int controlPoints() {
        return controlPoints;
    }

    double length() {
        return samples.isEmpty() ? 0 : samples.get(samples.size() - 1).distance();
    }

    /** At a distance from the start, or at the nearer end. The curve must have a length. */
    Pose at(double distance) {
        int low = 0;
        int high = samples.size() - 1;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (distance <= samples.get(middle).distance()) {
                high = middle;
            } else {
                low = middle;
            }
        }
        Sample a = samples.get(low);
        Sample b = samples.get(high);
        double chord = b.distance() - a.distance();
        double share = chord > 0 ? Math.max(0, Math.min(1, (distance - a.distance()) / chord)) : 0;
        Quaterniond turn = turn(a.pose()).slerp(turn(b.pose()), share).normalize();
        turn.rotateZ(-(a.tilt() + share * (b.tilt() - a.tilt())));
        return new Pose(
                new Vector3d(a.pose().position()).lerp(b.pose().position(), share),
                turn.transform(new Vector3d(0, 0, -1)),
                hasUp ? turn.transform(new Vector3d(UP)) : new Vector3d(UP));
    }

    /** The rotation whose -Z is {@code forward} and whose Y is nearest to {@code up}. None if there is no forward. */
    static Matrix3d facing(Vector3dc forward, Vector3dc up) {
        Vector3d z = unit(forward.negate(new Vector3d()));
        if (z.lengthSquared() == 0) {
            return new Matrix3d();
        }
        Vector3d x = up.cross(z, new Vector3d());
        if (x.length() < SAME_PLACE) {
            boolean leastAlongX = Math.abs(up.x()) <= Math.min(Math.abs(up.y()), Math.abs(up.z()));
            up.cross(leastAlongX ? new Vector3d(1, 0, 0) : UP, x);
        }
        x.normalize();
        return new Matrix3d(x, z.cross(x, new Vector3d()), z);
    }

    /** A vector of no length stays as it is. */
    static Vector3d unit(Vector3d vector) {
        return vector.lengthSquared() > 0 ? vector.normalize() : vector;
    }

    /** Adds the samples after {@code start}, up to and including {@code end}. */
    private void divide(Span span, double start, double end, int halvings) {
        if (halvings < MAX_HALVINGS && span.at(start).distance(span.at(end)) > interval) {
            divide(span, start, (start + end) / 2, halvings + 1);
            divide(span, (start + end) / 2, end, halvings + 1);
        } else {
            add(span, end);
        }
    }

    private void add(Span span, double t) {
        Vector3d position = span.at(t);
        double chord = samples.isEmpty() ? 0 : position.distance(last().position());
        samples.add(new Sample(
                new Pose(position, span.tangent(t), new Vector3d(UP)),
                span.fromTilt() + t * (span.toTilt() - span.fromTilt()),
                length() + chord));
    }

    private void carryUp() {
        Vector3d forward = samples.get(0).pose().forward();
        Matrix3d frame = facing(forward, Math.abs(forward.y) > SAME_DIRECTION ? new Vector3d(1, 0, 0) : UP);
        for (Sample sample : samples) {
            Vector3d before = frame.getColumn(2, new Vector3d()).negate();
            Vector3d axis = before.cross(sample.pose().forward(), new Vector3d());
            if (axis.lengthSquared() > 0) {
                frame.rotateLocal(new Quaterniond()
                        .fromAxisAngleRad(axis, before.angle(sample.pose().forward())));
            }
            frame.getColumn(1, sample.pose().up());
        }
    }

    /** Where the ends meet smoothly, the twist between their up vectors is spread over the whole length. */
    private void untwistLoop() {
        Pose first = samples.get(0).pose();
        double tolerance = SAME_PLACE * Math.max(1, first.position().length());
        if (first.position().equals(last().position(), tolerance)
                && first.forward().dot(last().forward()) >= SAME_DIRECTION) {
            double twist = last().up().angleSigned(first.up(), first.forward());
            for (Sample sample : samples) {
                Vector3d axis = sample.pose().forward();
                sample.pose().up().rotateAxis(twist * sample.distance() / length(), axis.x, axis.y, axis.z);
            }
        }
    }

    private Pose last() {
        return samples.get(samples.size() - 1).pose();
    }

    private static Quaterniond turn(Pose pose) {
        return facing(pose.forward(), pose.up()).getNormalizedRotation(new Quaterniond());
    }

    private static Vector3d point(float[] points, int index) {
        return new Vector3d(points[3 * index], points[3 * index + 1], points[3 * index + 2]);
    }
}
