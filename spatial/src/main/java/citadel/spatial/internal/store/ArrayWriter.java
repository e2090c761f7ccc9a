package citadel.spatial.internal.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Writes little-endian numbers and counted arrays, closed by a CRC-32, for {@link ArrayReader}. */
public final class ArrayWriter {
    private ByteBuffer out = ByteBuffer.allocate(0);

    public void number(double value) {
        take(Double.BYTES).putDouble(value);
    }

    public void ints(int[] values) {
        counted(values.length, Integer.BYTES).asIntBuffer().put(values);
    }

    public void floats(float[] values) {
        counted(values.length, Float.BYTES).asFloatBuffer().put(values);
    }

    public void longs(long[] values) {
        counted(values.length, Long.BYTES).asLongBuffer().put(values);
    }

    public byte[] finish() {
        CRC32 crc = new CRC32();
        crc.update(out.array(), 0, out.position());
        take(Integer.BYTES).putInt((int) crc.getValue());
        return Arrays.copyOf(out.array(), out.position());
    }

    private ByteBuffer counted(int count, int width) {
        return take(Integer.BYTES + Math.multiplyExact(count, width)).putInt(count);
    }

    private ByteBuffer take(int bytes) {
        int start = out.position();
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(Math.addExact(start + start / 2, bytes)).put(out.flip());
        }
        return out.position(start + bytes).slice(start, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
