package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;

import citadel.cook.io.LimitedCount;
import citadel.map.MapException;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of a Draco mesh, such as its positions. Its parts are at different places in the file, and are read in
 * turn.
 */
final class DracoAttribute {
    private static final int RAW = 0;
    private static final int QUANTISED = 2;
    private static final int NORMALS = 3;

    /** The bytes of each data type. Types 1 to 8 are integers, signed and unsigned in turn. */
    private static final int[] SIZES = {0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 1};

    private static final int UNSIGNED_INT = 6;
    private static final int FLOAT = 9;
    private static final int MAX_QUANTISATION_BITS = 30;

    private final int type;
    private final int width;
    private final int id;
    private int coding;

    private @Nullable ByteReader raw;
    private @Nullable Prediction predicted;
    private float[] origin = new float[0];
    private float step;

    DracoAttribute(ByteReader in) throws MapException {
        // What the attribute means, and whether it is normalised, are for the glTF file to say.
        in.unsignedByte();
        type = in.unsignedByte();
        width = in.unsignedByte();
        in.unsignedByte();
        id = in.varint();
        check(type > 0 && type < SIZES.length && width > 0, "an attribute has an unknown type");
    }

    int id() {
        return id;
    }

    int width() {
        return width;
    }

    /** The value that stands for 1 if the attribute is normalised. */
    double unit() {
        return type == FLOAT ? 1 : (1L << (8 * SIZES[type] - type % 2)) - 1;
    }

    void readCoding(ByteReader in) throws MapException {
        coding = in.unsignedByte();
        check(coding <= NORMALS, "an attribute has an unknown coding");
    }

    void readValues(ByteReader in, int count, LimitedCount limit) throws MapException {
        if (coding == RAW) {
            raw = in.first((long) count * width * SIZES[type]);
        } else {
            predicted = new Prediction(in, count, coding == NORMALS ? 2 : width, limit);
        }
    }

    void readQuantisation(ByteReader in) throws MapException {
        if (coding == QUANTISED) {
            origin = new float[width];
            for (int i = 0; i < width; i++) {
                origin[i] = in.real();
            }
            float range = in.real();
            int bits = in.unsignedByte();
            check(bits > 0 && bits <= MAX_QUANTISATION_BITS, "an attribute has an unknown precision");
            step = range / (float) ((1 << bits) - 1);
        } else if (coding == NORMALS) {
            in.unsignedByte();
        }
    }

    /** The numbers of {@code count} elements in their stored order. Call it once. */
    float[] decode(int count, @Nullable Traversal order, LimitedCount limit) throws MapException {
        check(
                coding != NORMALS && (type == FLOAT ? coding == RAW || coding == QUANTISED : type <= UNSIGNED_INT),
                "an attribute has a type that glTF does not allow");
        limit.spend((long) Float.BYTES * count * width);
        float[] values = new float[count * width];
        int[] whole = predicted == null ? new int[0] : predicted.restore(order);
        for (int i = 0; i < values.length; i++) {
            int bits = raw == null ? whole[i] : raw.integer(SIZES[type]);
            values[i] = coding == QUANTISED ? (float) bits * step + origin[i % width] : number(bits);
        }
        return values;
    }

    private float number(int bits) {
        if (type == FLOAT) {
            return Float.intBitsToFloat(bits);
        }
        int unused = Long.SIZE - 8 * SIZES[type];
        long shifted = (long) bits << unused;
        return (float) (type % 2 == 1 ? shifted >> unused : shifted >>> unused);
    }
}
