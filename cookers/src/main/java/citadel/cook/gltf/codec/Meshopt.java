package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;

import citadel.cook.io.LimitedCount;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Decodes a buffer view of KHR_meshopt_compression, of which EXT_meshopt_compression is a subset. */
public final class Meshopt {
    private static final int MAX_STRIDE = 256;

    private Meshopt() {}

    /** The filters for normals and colours are refused, since collision reads neither. */
    public static ByteBuffer decode(
            ByteBuffer data, String mode, String filter, int count, int stride, LimitedCount limit)
            throws MapException {
        boolean attributes = mode.equals("ATTRIBUTES");
        check(
                attributes ? stride > 0 && stride <= MAX_STRIDE && stride % 4 == 0 : stride == 2 || stride == 4,
                "its byteStride does not suit its mode");
        check(attributes || filter.equals("NONE"), "indices have a filter");
        ByteReader in = new ByteReader(data);
        in.require(attributes ? MeshoptAttributes.leastBytes(count, stride) : count / 3);
        limit.spend((long) count * stride);
        ByteBuffer out = ByteBuffer.allocate(count * stride).order(ByteOrder.LITTLE_ENDIAN);
        switch (mode) {
            case "ATTRIBUTES" -> MeshoptAttributes.decode(in, count, stride, out);
            case "TRIANGLES" -> MeshoptIndices.triangles(in, count, stride, out);
            case "INDICES" -> MeshoptIndices.sequence(in, count, stride, out);
            default -> throw unknown("mode", mode);
        }
        check(in.remaining() == 0, "bytes are left over");
        switch (filter) {
            case "NONE" -> {}
            case "EXPONENTIAL" -> exponential(out);
            case "QUATERNION" -> quaternion(out, stride);
            default -> throw unknown("filter", filter);
        }
        return out.rewind();
    }

    /** Reads the first byte, whose high half names the mode and whose low half is the version. */
    static int version(ByteReader in, int mode) throws MapException {
        int header = in.unsignedByte();
        check(header >> 4 == mode, "its first byte does not suit its mode");
        if ((header & 15) > 1) {
            throw unknown("version", Integer.toString(header & 15));
        }
        return header & 15;
    }

    private static MapException unknown(String what, String name) {
        return new MapException("meshopt's " + what + " " + Messages.quote(name)
                + " is not read for geometry; export the level without compression");
    }

    /** Each number is a signed exponent of 8 bits above a signed mantissa of 24. */
    private static void exponential(ByteBuffer data) {
        for (int at = 0; at < data.limit(); at += Float.BYTES) {
            int packed = data.getInt(at);
            data.putFloat(at, Math.scalb((float) (packed << 8 >> 8), packed >> 24));
        }
    }

    /** Three components are stored. The fourth number gives their scale, and which component is left out. */
    private static void quaternion(ByteBuffer data, int stride) throws MapException {
        check(stride == 4 * Short.BYTES, "its byteStride does not suit its filter");
        double[] parts = new double[4];
        for (int at = 0; at < data.limit(); at += stride) {
            int last = data.getShort(at + 3 * Short.BYTES);
            double rest = 1;
            for (int i = 1; i < 4; i++) {
                parts[i] = data.getShort(at + (i - 1) * Short.BYTES) * Math.sqrt(0.5) / (last | 3);
                rest -= parts[i] * parts[i];
            }
            parts[0] = Math.sqrt(Math.max(rest, 0));
            for (int i = 0; i < 4; i++) {
                data.putShort(at + ((last + i) & 3) * Short.BYTES, (short) Math.round(parts[i] * Short.MAX_VALUE));
            }
        }
    }
}
