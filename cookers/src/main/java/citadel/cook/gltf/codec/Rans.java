package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;

import citadel.cook.io.LimitedCount;
import citadel.map.IntList;
import citadel.map.MapException;
import java.util.Arrays;

/** Draco's entropy coding, by range asymmetric numeral systems. A stream is read from its end. Not thread-safe. */
final class Rans {
    private static final int TAGGED = 0;
    private static final int RAW = 1;
    private static final int MIN_PRECISION = 12;
    private static final int MAX_PRECISION = 20;
    private static final int FLAG_PRECISION = 8;
    private static final int FLAG_FLOOR = 4096;

    private final ByteReader data;
    private final int precision;

    /** The state takes in bytes while it is below this. */
    private final int floor;

    /** The symbols that occur. Each has the slots from its start to the next one's, of 2^precision slots in all. */
    private final int[] symbols;

    private final int[] starts;
    private int state;

    private Rans(ByteReader data, int precision, int floor, int[] symbols, int[] starts) throws MapException {
        this.data = data;
        this.precision = precision;
        this.floor = floor;
        this.symbols = symbols;
        this.starts = starts;
        int top = data.lastByte();
        state = top & 0x3F;
        for (int i = 0; i < top >> 6; i++) {
            state = (state << 8) | data.lastByte();
        }
        state += floor;
    }

    /** Takes a stream of zeros and ones. */
    static Rans flags(ByteReader in) throws MapException {
        int all = 1 << FLAG_PRECISION;
        int zeros = in.unsignedByte();
        int[] starts = zeros == 0 ? new int[] {0, all} : new int[] {0, all - zeros, all};
        return new Rans(in.block(), FLAG_PRECISION, FLAG_FLOOR, new int[] {1, 0}, starts);
    }

    /** Reads unsigned numbers, {@code width} for each of {@code count} elements. */
    static int[] numbers(ByteReader in, int count, int width, LimitedCount limit) throws MapException {
        if (count == 0) {
            return new int[0];
        }
        int scheme = in.unsignedByte();
        check(scheme == TAGGED || scheme == RAW, "its numbers have an unknown coding");
        int precision = scheme == TAGGED ? 0 : 3 * in.unsignedByte() / 2;
        Rans stream = withTable(in, Math.max(MIN_PRECISION, Math.min(precision, MAX_PRECISION)));
        limit.spend((long) Integer.BYTES * count * width);
        int[] values = new int[count * width];
        int bits = 0;
        for (int i = 0; i < values.length; i++) {
            // A tag is the number of plain bits in each of an element's numbers.
            if (scheme == TAGGED && i % width == 0) {
                bits = stream.next();
                check(bits <= Integer.SIZE, "a number is too long");
            }
            values[i] = scheme == TAGGED ? in.bits(bits) : stream.next();
        }
        in.endBits();
        return values;
    }

    private static Rans withTable(ByteReader in, int precision) throws MapException {
        int count = in.count(1 << 30);
        IntList symbols = new IntList();
        IntList starts = new IntList();
        int total = 0;
        for (int symbol = 0; symbol < count; symbol++) {
            int first = in.unsignedByte();
            if ((first & 3) == 3) {
                // A run of symbols that do not occur.
                symbol += first >> 2;
                continue;
            }
            int slots = (first >> 2) | (in.integer(first & 3) << 6);
            if (slots > 0) {
                symbols.add(symbol);
                starts.add(total);
                total += slots;
                check(total <= 1 << precision, "its probabilities do not add up");
            }
        }
        check(total == 1 << precision, "its probabilities do not add up");
        starts.add(total);
        return new Rans(in.block(), precision, 4 << precision, symbols.toArray(), starts.toArray());
    }

    /**
     * Decodes one symbol by binary search. A lookup table of a million slots would cost more to fill than a small mesh
     * takes to decode.
     */
    int next() throws MapException {
        while (state < floor && data.remaining() > 0) {
            state = (state << 8) | data.lastByte();
        }
        int slot = state & ((1 << precision) - 1);
        int found = Arrays.binarySearch(starts, slot);
        int index = found >= 0 ? found : -found - 2;
        state = (state >> precision) * (starts[index + 1] - starts[index]) + slot - starts[index];
        return symbols[index];
    }
}
