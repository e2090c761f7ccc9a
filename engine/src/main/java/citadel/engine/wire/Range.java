package citadel.engine.wire;

import citadel.map.Vec3;
import java.nio.ByteBuffer;

/** The box that a snapshot's positions or velocities lie in, and how finely it is divided. */
public final class Range {
    static final int BYTES = 2 * Xform.VECTOR_BYTES + Integer.BYTES;

    final Axis x;
    final Axis y;
    final Axis z;
    private final Vec3 min;
    private final Vec3 max;
    private final int perUnit;

    /** No axis may come to more than 2^31 - 1 steps. */
    public Range(Vec3 min, Vec3 max, int perUnit) {
        this.min = min;
        this.max = max;
        this.perUnit = perUnit;
        this.x = new Axis((float) min.x(), (float) max.x(), perUnit);
        this.y = new Axis((float) min.y(), (float) max.y(), perUnit);
        this.z = new Axis((float) min.z(), (float) max.z(), perUnit);
    }

    /** Makes a range from {@code -reach} to {@code reach} on every axis. */
    public static Range around(double reach, int perUnit) {
        return new Range(new Vec3(-reach, -reach, -reach), new Vec3(reach, reach, reach), perUnit);
    }

    public Vec3 clamp(Vec3 value) {
        return new Vec3(x.clamp(value.x()), y.clamp(value.y()), z.clamp(value.z()));
    }

    void describe(ByteBuffer out) {
        Xform.putVector(out, min);
        Xform.putVector(out, max);
        out.putInt(perUnit);
    }

    void write(BitWriter out, int codeX, int codeY, int codeZ) {
        out.write(codeX, x.width());
        out.write(codeY, y.width());
        out.write(codeZ, z.width());
    }
}
