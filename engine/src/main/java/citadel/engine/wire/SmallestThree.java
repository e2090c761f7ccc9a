package citadel.engine.wire;

import citadel.map.Marker.Rotation;

/** Packs a rotation as the index of its largest component and the values of the other three. */
final class SmallestThree {
    private static final int INDEX_BITS = 2;
    /** No component but the largest can exceed this. */
    private static final double LIMIT = Math.sqrt(0.5);

    private SmallestThree() {}

    static int width(int componentBits) {
        return INDEX_BITS + 3 * componentBits;
    }

    static long pack(Rotation rotation, int componentBits) {
        double length = length(rotation);
        if (!isUsable(length)) {
            return pack(Rotation.NONE, componentBits);
        }
        double[] parts = {rotation.x(), rotation.y(), rotation.z(), rotation.w()};
        int largest = 0;
        for (int i = 1; i < parts.length; i++) {
            if (Math.abs(parts[i]) > Math.abs(parts[largest])) {
                largest = i;
            }
        }
        double divisor = Math.copySign(length, parts[largest]);
        long top = (1L << componentBits) - 1;
        long packed = largest;
        for (int i = 0; i < parts.length; i++) {
            if (i != largest) {
                long code = Math.round((parts[i] / divisor + LIMIT) / (2 * LIMIT) * top);
                packed = (packed << componentBits) | Math.max(0, Math.min(code, top));
            }
        }
        return packed;
    }

    /** Scales a quaternion to unit length. One that is zero or not finite becomes the identity. */
    static Rotation normalise(Rotation rotation) {
        double length = length(rotation);
        if (!isUsable(length)) {
            return Rotation.NONE;
        }
        // Dividing would only change the last digit of what the client sent.
        if (Math.abs(length - 1) < 1e-3) {
            return rotation;
        }
        return new Rotation(
                (float) (rotation.x() / length),
                (float) (rotation.y() / length),
                (float) (rotation.z() / length),
                (float) (rotation.w() / length));
    }

    private static boolean isUsable(double length) {
        return Double.isFinite(length) && length >= 1e-6;
    }

    private static double length(Rotation q) {
        return Math.sqrt(
                (double) q.x() * q.x() + (double) q.y() * q.y() + (double) q.z() * q.z() + (double) q.w() * q.w());
    }
}
