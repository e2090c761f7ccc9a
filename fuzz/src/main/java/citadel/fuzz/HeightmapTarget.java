package citadel.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import citadel.cook.format.CookOptions;
import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.Selection;
import citadel.map.UpAxis;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Cooks a heightmap. An input is eight bytes of settings and then the file, or else the uncompressed rows of a PNG
 * that is built round them.
 */
final class HeightmapTarget implements Target {
    private static final List<String> NAMES = List.of("built.png", "level.png", "level.raw", "level.r16");
    private static final byte[] PNG_SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    private static final int SETTINGS = 8;
    private static final int FORMAT = 0;
    private static final int FLAGS = 1;
    private static final int COLUMNS = 2;
    private static final int ROWS = 3;
    private static final int BITS = 4;
    private static final int COLOUR_TYPE = 5;
    private static final int PALETTE_LENGTH = 6;
    private static final int CLEAR_LENGTH = 7;

    @Override
    public boolean accepts(byte[] input) throws IOException {
        if (input.length < SETTINGS) {
            return false;
        }
        int format = input[FORMAT] & 3;
        byte[] content = format == 0 ? png(input) : Arrays.copyOfRange(input, SETTINGS, input.length);
        int flags = input[FLAGS];
        HeightmapOptions heightmap = new HeightmapOptions(
                new HeightmapOptions.Size(100, null),
                20.0,
                (flags & 1) == 0 ? null : "level.png",
                (flags & 2) == 0 ? null : input[BITS] & 0xFF,
                (flags & 4) == 0 ? null : new HeightmapOptions.Samples(input[COLUMNS] & 0xFF, input[ROWS] & 0xFF),
                (flags & 8) == 0 ? null : ByteOrder.BIG_ENDIAN,
                1 + (flags >> 4 & 3));
        UpAxis up = (flags & 64) == 0 ? UpAxis.Y : UpAxis.Z;
        try (MemoryFolder folder = new MemoryFolder()) {
            return CookerTarget.cook(
                            folder.unpack(NAMES.get(format), content),
                            new CookOptions(up, null, List.of(), Selection.ALL, heightmap))
                    .isPresent();
        }
    }

    private static byte[] png(byte[] input) throws IOException {
        byte[] header = ByteBuffer.allocate(13)
                .putInt(input[COLUMNS] & 0xFF)
                .putInt(input[ROWS] & 0xFF)
                .put(input[BITS])
                .put(input[COLOUR_TYPE])
                .put(12, (byte) (input[FLAGS] < 0 ? 1 : 0))
                .array();
        int paletteEnd = Math.min(input.length, SETTINGS + (input[PALETTE_LENGTH] & 0xFF));
        int clearEnd = Math.min(input.length, paletteEnd + (input[CLEAR_LENGTH] & 0xFF));
        return Bytes.concat(
                PNG_SIGNATURE,
                chunk("IHDR", header),
                paletteEnd == SETTINGS ? new byte[0] : chunk("PLTE", Arrays.copyOfRange(input, SETTINGS, paletteEnd)),
                clearEnd == paletteEnd ? new byte[0] : chunk("tRNS", Arrays.copyOfRange(input, paletteEnd, clearEnd)),
                chunk("IDAT", Encodings.zlib(Arrays.copyOfRange(input, clearEnd, input.length))),
                chunk("IEND", new byte[0]));
    }

    private static byte[] chunk(String type, byte[] data) {
        byte[] body = Bytes.concat(type.getBytes(US_ASCII), data);
        CRC32 crc = new CRC32();
        crc.update(body);
        return Bytes.concat(Ints.toByteArray(data.length), body, Ints.toByteArray((int) crc.getValue()));
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public List<byte[]> madeSeeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        // Bits, colour type, and the lengths of the palette and of its transparency.
        byte[][] kinds = {
            {1, 0, 0, 2},
            {4, 0, 0, 0},
            {8, 0, 0, 2},
            {16, 0, 0, 0},
            {8, 2, 0, 6},
            {2, 3, 12, 2},
            {8, 4, 0, 0},
            {16, 6, 0, 0}
        };
        // Also a valid filter at the start of any row.
        byte[] samples = new byte[160];
        Arrays.fill(samples, (byte) 1);
        for (byte[] kind : kinds) {
            byte[] built = Bytes.concat(new byte[] {0, 0, 4, 4}, kind, samples);
            seeds.add(built);
            seeds.add(Bytes.concat(new byte[] {1, 0, 0, 0, 0, 0, 0, 0}, png(built)));
            seeds.add(Bytes.concat(new byte[] {2, 1, 0, 0, 0, 0, 0, 0}, new byte[25], mask(png(built))));
        }
        seeds.add(Bytes.concat(new byte[] {2, 0, 0, 0, 0, 0, 0, 0}, new byte[100]));
        seeds.add(Bytes.concat(new byte[] {3, 4, 3, 5, 0, 0, 0, 0}, new byte[30]));
        return seeds;
    }

    private static byte[] mask(byte[] png) {
        return Bytes.concat("\n@@@ level.png\n".getBytes(US_ASCII), png);
    }
}
