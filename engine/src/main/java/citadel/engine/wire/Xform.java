package citadel.engine.wire;

import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import java.nio.ByteBuffer;

/** An object's transform and velocity, in cm and cm/s. If a client sent it, the vectors may be infinite or NaN. */
public record Xform(Vec3 position, Rotation rotation, Vec3 velocity) {
    static final int VECTOR_BYTES = 3 * Float.BYTES;
    static final int BYTES = 2 * VECTOR_BYTES + 4 * Float.BYTES;

    static Xform get(ByteBuffer in) {
        Vec3 position = getVector(in);
        Rotation rotation = new Rotation(in.getFloat(), in.getFloat(), in.getFloat(), in.getFloat());
        return new Xform(position, SmallestThree.normalise(rotation), getVector(in));
    }

    void put(ByteBuffer out) {
        putVector(out, position);
        out.putFloat(rotation.x()).putFloat(rotation.y()).putFloat(rotation.z()).putFloat(rotation.w());
        putVector(out, velocity);
    }

    static Vec3 getVector(ByteBuffer in) {
        return new Vec3(in.getFloat(), in.getFloat(), in.getFloat());
    }

    static void putVector(ByteBuffer out, Vec3 vector) {
        out.putFloat((float) vector.x()).putFloat((float) vector.y()).putFloat((float) vector.z());
    }
}
