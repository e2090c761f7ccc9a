package citadel.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import citadel.map.Vec3;

/** Reads a body one bit at a time, from docs/reference/protocol.md. It shares no code with the server. */
public final class Bits {
    private final byte[] bytes;
    private int at;

    public Bits(byte[] bytes) {
        this.bytes = bytes;
    }

    public long take(int count) {
        long value = 0;
        for (int i = 0; i < count; i++, at++) {
            value = 2 * value + ((bytes[at / 8] >> (7 - at % 8)) & 1);
        }
        return value;
    }

    public float f32() {
        return Float.intBitsToFloat((int) take(32));
    }

    public Vec3 vec3() {
        return new Vec3(f32(), f32(), f32());
    }

    public float axis(double min, double max, long perUnit) {
        long steps = Math.max(1, (long) Math.floor((max - min) * perUnit + 0.5));
        long code = take(Long.toBinaryString(steps).length());
        if (code > steps) {
            throw new AssertionError("code " + code + " is above " + steps);
        }
        return (float) (min + (double) code / perUnit);
    }

    /** x, y, z and w. */
    public float[] rotation(int bits) {
        int dropped = (int) take(2);
        double[] parts = new double[4];
        double squares = 0;
        for (int i = 0; i < 4; i++) {
            if (i != dropped) {
                parts[i] = (take(bits) / (Math.pow(2, bits) - 1) * 2 - 1) / Math.sqrt(2);
                squares += parts[i] * parts[i];
            }
        }
        parts[dropped] = Math.sqrt(Math.max(0, 1 - squares));
        double length = Math.sqrt(Math.max(1, squares));
        float[] rotation = new float[4];
        for (int i = 0; i < 4; i++) {
            rotation[i] = (float) (parts[i] / length);
        }
        return rotation;
    }

    /** Fails if anything is left but zero bits up to the next byte. */
    public void end() {
        int left = 8 * bytes.length - at;
        assertThat(left).as("spare bits").isLessThan(8);
        assertThat(take(left)).as("padding").isZero();
    }
}
