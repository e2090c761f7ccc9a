package citadel.cook.godot;

import citadel.cook.godot.StaticBodies.BodyShape;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;

/**
 * Where Jolt Physics puts the shapes of a body. It cannot shear a shape or stretch a round one, and takes the mean of a
 * scale that would do either. The rules are those of {@code MakeScaleValid} in Jolt's shapes.
 */
final class Jolt {
    /** Factors that differ by less than this share count as equal. */
    private static final double TOLERANCE = 1e-5;

    /** A transform without its shear: a scale, and then a rigid move that may mirror. */
    private record Split(Matrix4d rigid, Vector3d scale) {
        static Split of(Matrix4dc transform) {
            Vector3d x = transform.getColumn(0, new Vector3d());
            Vector3d y = transform.getColumn(1, new Vector3d());
            Vector3d z = transform.getColumn(2, new Vector3d());
            Vector3d scale = new Vector3d(x.length(), 0, 0);
            x.div(scale.x);
            scale.y = y.fma(-y.dot(x), x).length();
            y.div(scale.y);
            scale.z = z.fma(-z.dot(x), x).fma(-z.dot(y), y).length();
            z.div(scale.z);
            return new Split(new Matrix4d(transform).set3x3(new Matrix3d(x, y, z)), scale);
        }
    }

    private Jolt() {}

    /** The world transform of each part. No transform may be singular. */
    static List<Matrix4d> place(Matrix4dc body, List<BodyShape> parts) {
        Split whole = Split.of(body);
        Vector3d scale = whole.scale();
        List<Matrix4d> placed = new ArrayList<>();
        for (BodyShape part : parts) {
            Split own = Split.of(part.local());
            Vector3d ownScale = allowed(part.shape().type(), own.scale());
            placed.add(new Matrix4d(own.rigid()).scale(ownScale));

            // The body's scale, as the shape sees it along its own axes.
            Matrix3d turn = own.rigid().get3x3(new Matrix3d());
            Matrix3d seen = new Matrix3d(turn).transpose().scale(scale).mul(turn);
            Vector3d asked = diagonal(seen);
            Vector3d given = allowed(part.shape().type(), new Vector3d(asked).mul(ownScale))
                    .div(ownScale);
            double tolerance = TOLERANCE * scale.length();
            if (!seen.equals(new Matrix3d().scaling(asked), tolerance)) {
                scale = mean(scale);
            } else if (!given.equals(asked, tolerance)) {
                scale = parts.size() > 1
                        ? mean(scale)
                        : diagonal(new Matrix3d(turn).scale(given).mul(turn.transpose()));
            }
        }
        Matrix4d world = whole.rigid().scale(scale);
        placed.forEach(local -> local.mulLocal(world));
        return placed;
    }

    private static Vector3d allowed(String shapeType, Vector3d scale) {
        double across = (scale.x + scale.z) / 2;
        return switch (shapeType) {
            case "SphereShape3D", "CapsuleShape3D" -> mean(scale);
            case "CylinderShape3D" -> new Vector3d(across, scale.y, across);
            default -> scale;
        };
    }

    private static Vector3d mean(Vector3d scale) {
        return new Vector3d((scale.x + scale.y + scale.z) / 3);
    }

    private static Vector3d diagonal(Matrix3d matrix) {
        return new Vector3d(matrix.m00, matrix.m11, matrix.m22);
    }
}
