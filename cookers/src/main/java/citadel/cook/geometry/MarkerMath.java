package citadel.cook.geometry;

import citadel.cook.io.ReadErrors;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Makes markers of transforms, in the 32-bit floats that a {@code .map} file has. */
public final class MarkerMath {
    private MarkerMath() {}

    /** A marker at the position and rotation of a transform. Its size is zero unless it is a volume. */
    public static Marker marker(
            String name,
            String type,
            Matrix4d world,
            Vector3dc size,
            Map<String, Object> properties,
            ReadErrors.Location place)
            throws MapException {
        Vec3 position = rounded(world.getTranslation(new Vector3d()));
        if (!position.isFinite() || !rounded(size).isFinite()) {
            throw place.error("its " + (position.isFinite() ? "size" : "position")
                    + " is not finite; correct its transform or those above it");
        }
        return new Marker(name, type, position, rotation(world), rounded(size), properties);
    }

    /** The rotation of a transform. A mirror is undone along X, which keeps the up and forward directions. */
    private static Marker.Rotation rotation(Matrix4d world) {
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
