package citadel.spatial.internal.store;

import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Reads what {@link ArrayWriter} wrote. The bytes come from a file, so nothing about them is trusted. */
public final class ArrayReader {
    private final ByteBuffer in;

    public ArrayReader(byte[] data) throws MapException {
        int length = data.length - Integer.BYTES;
        require(length >= 0);
        CRC32 crc = new CRC32();
        crc.update(data, 0, length);
        in = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        require(in.getInt(length) == (int) crc.getValue());
        in.limit(length);
    }

    public static void require(boolean sound) throws MapException {
        if (!sound) {
            throw damaged();
        }
    }

    public static MapException damaged() {
        return new MapException("the stored navmesh is damaged");
    }

    /** Requires offsets that rise from 0 to {@code end}, by at least {@code leastStep} at a time. */
    public static void requireOffsets(int[] offsets, int leastStep, int end) throws MapException {
        require(offsets.length > 1 && offsets[0] == 0 && offsets[offsets.length - 1] == end);
        for (int i = 1; i < offsets.length; i++) {
            require((long) offsets[i] - offsets[i - 1] >= leastStep);
        }
    }

    public double number() throws MapException {
        double value = take(Double.BYTES).getDouble();
        require(Double.isFinite(value));
        return value;
    }

    public int[] ints() throws MapException {
        ByteBuffer bytes = counted(Integer.BYTES);
        int[] values = new int[bytes.remaining() / Integer.BYTES];
        bytes.asIntBuffer().get(values);
        return values;
    }

    /** Reads ints that must be at least {@code least} and below {@code limit}. */
    public int[] ints(int least, int limit) throws MapException {
        int[] values = ints();
        for (int value : values) {
            require(value >= least && value < limit);
        }
        return values;
    }

    public float[] floats() throws MapException {
        ByteBuffer bytes = counted(Float.BYTES);
        float[] values = new float[bytes.remaining() / Float.BYTES];
        bytes.asFloatBuffer().get(values);
        for (float value : values) {
            require(Float.isFinite(value));
        }
        return values;
    }

    public long[] longs() throws MapException {
        ByteBuffer bytes = counted(Long.BYTES);
        long[] values = new long[bytes.remaining() / Long.BYTES];
        bytes.asLongBuffer().get(values);
        return values;
    }

    private ByteBuffer counted(int width) throws MapException {
        return take(Integer.toUnsignedLong(take(Integer.BYTES).getInt()) * width);
    }

    private ByteBuffer take(long bytes) throws MapException {
        require(bytes <= in.remaining());
        int start = in.position();
        return in.position(start + (int) bytes).slice(start, (int) bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
