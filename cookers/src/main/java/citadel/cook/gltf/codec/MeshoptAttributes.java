package citadel.cook.gltf.codec;

import static citadel.cook.gltf.codec.ByteReader.check;
import static citadel.cook.gltf.codec.ByteReader.unzigzag;

import citadel.map.MapException;
import java.nio.ByteBuffer;

/**
 * meshopt's mode for attributes, versions 0 and 1. Elements come in blocks. A block holds the differences between
 * neighbouring elements: those of their first bytes, then those of their second bytes, and so on.
 */
final class MeshoptAttributes {
    private static final int GROUP = 16;
    private static final int MAX_BLOCK = 256;

    /** The bits for each difference that a group's header chooses from: in version 0, and for controls 0 and 1. */
    private static final int[] OLD_WIDTHS = {0, 2, 4, 8};

    private static final int[][] WIDTHS = {{0, 1, 2, 4}, {1, 2, 4, 8}};
    private static final int ALL_ZERO = 2;

    private MeshoptAttributes() {}

    /** Each block takes at least a byte for every four of the stride. */
    static long leastBytes(int count, int stride) {
        return (long) (count / MAX_BLOCK) * (stride / 4);
    }

    static void decode(ByteReader in, int count, int stride, ByteBuffer out) throws MapException {
        boolean old = Meshopt.version(in, 0xA) == 0;
        int channels = stride / 4;
        int tailBytes = old ? stride : stride + channels;
        ByteReader tail = in.last(Math.max(tailBytes, old ? 32 : 24)).last(tailBytes);
        int block = Math.min((8192 / stride) & -GROUP, MAX_BLOCK);
        int[] deltas = new int[MAX_BLOCK];
        for (int start = 0; start < count; start += block) {
            int size = Math.min(block, count - start);
            ByteReader controls = in.first(old ? 0 : channels);
            for (int offset = 0; offset < stride; offset++) {
                int control = old ? 0 : controls.bits(2);
                if (control == ALL_ZERO) {
                    continue;
                }
                if (control < ALL_ZERO) {
                    readGroups(in, size, old ? OLD_WIDTHS : WIDTHS[control], deltas);
                }
                for (int i = 0; i < size; i++) {
                    out.put((start + i) * stride + offset, (byte) (control < ALL_ZERO ? deltas[i] : in.unsignedByte()));
                }
            }
        }
        ByteReader baseline = tail.first(stride);
        for (int channel = 0; channel < channels; channel++) {
            int mode = old ? 0 : tail.unsignedByte();
            check(mode < 2 || (mode & 15) == 2, "a channel has an unknown mode");
            int value = baseline.integer(4);
            for (int at = 4 * channel; at < out.limit(); at += stride) {
                value = apply(mode, value, out.getInt(at));
                out.putInt(at, value);
            }
        }
    }

    private static void readGroups(ByteReader in, int size, int[] widths, int[] deltas) throws MapException {
        int groups = (size + GROUP - 1) / GROUP;
        ByteReader headers = in.first((groups + 3) / 4);
        for (int start = 0; start < size; start += GROUP) {
            int width = widths[headers.bits(2)];
            // Values of 2 and 4 bits fill a byte from its high end, and single bits from its low end.
            int reversal = width == 2 || width == 4 ? 8 / width - 1 : 0;
            for (int i = 0; i < GROUP; i++) {
                deltas[start + (i ^ reversal)] = in.bits(width);
            }
            if (width > 0 && width < 8) {
                // The largest value stands for a whole byte that follows the group.
                for (int i = start; i < start + GROUP; i++) {
                    if (deltas[i] == (1 << width) - 1) {
                        deltas[i] = in.unsignedByte();
                    }
                }
            }
        }
    }

    /** The four bytes of a channel change as four numbers, as two numbers, or by a rotated exclusive or. */
    private static int apply(int mode, int previous, int delta) {
        if (mode > 1) {
            return previous ^ Integer.rotateRight(delta, mode >> 4);
        }
        int width = 8 << mode;
        int mask = (1 << width) - 1;
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += width) {
            value |= (((previous >>> shift) + unzigzag((delta >>> shift) & mask)) & mask) << shift;
        }
        return value;
    }
}
