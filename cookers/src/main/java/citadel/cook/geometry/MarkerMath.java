package citadel.cook.geometry;

import citadel.map.Marker;
import citadel.map.Vec3;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3dc;

/** Converts positions and rotations to the 32-bit floats that a marker has in a {@code .map} file. */
public final class MarkerMath {
    private MarkerMath() {}

    /** The rotation of a transform. A mirror is undone along X, which keeps the up and forward directions. */
    public static Marker.Rotation rotation(Matrix4d world) {
        Matrix4d proper = world.determinant3x3() < 0 ? new Matrix4d(world).scale(-1, 1, 1) : world;
        Quaterniond turn = proper.getUnnormalizedRotation(new Quaterniond()).normalize();
        return turn.isFinite()
                ? new Marker.Rotation((float) turn.x, (float) turn.y, (float) turn.z, (float) turn.w)
                : Marker.Rotation.NONE;
    }

    /** Rounds as a {@code .map} file does, so that a source and its cooked map agree. The result may be infinite. */
    public static Vec3 rounded(Vector3dc vector) {
        return new Vec3((float) vector.x(), (float) vector.y(), (float) vector.z());
    }
}
