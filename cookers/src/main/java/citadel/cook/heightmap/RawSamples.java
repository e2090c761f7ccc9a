package citadel.cook.heightmap;

import citadel.cook.format.HeightmapOptions;
import citadel.cook.format.HeightmapOptions.Samples;
import citadel.cook.format.Notes;
import citadel.cook.io.LevelFiles;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** Reads a heightmap with no header, whose length tells whether its samples have 8 bits or 16. */
final class RawSamples {
    private static final long MAX_FILE_BYTES = 129L << 20;

    /** A reading that is this many times rougher than another is taken for noise. */
    private static final int NOISE_RATIO = 3;

    private static final String GIVE_SAMPLES = "give its columns and rows with --samples or heightmap.samples";

    private RawSamples() {}

    static HeightSamples read(Path file, HeightmapOptions options, Notes notes) throws IOException, MapException {
        byte[] bytes = LevelFiles.bytes(file, MAX_FILE_BYTES);
        boolean only16 = file.toString().toLowerCase(Locale.ROOT).endsWith(".r16");
        Samples samples = options.samples() != null ? options.samples() : square(bytes.length, only16);
        long count = (long) samples.columns() * samples.rows();
        boolean wide = bytes.length == 2 * count;
        if (!wide && (only16 || bytes.length != count)) {
            throw new MapException("its " + bytes.length + " bytes are not " + samples.columns() + " by "
                    + samples.rows() + " samples of " + (only16 ? "" : "8 or ") + "16 bits; " + GIVE_SAMPLES);
        }
        HeightSamples field = new HeightSamples(samples.columns(), samples.rows(), wide ? 0xFFFF : 0xFF);
        ByteOrder order = Objects.requireNonNullElse(options.byteOrder(), ByteOrder.LITTLE_ENDIAN);
        if (wide) {
            ByteBuffer.wrap(bytes).order(order).asCharBuffer().get(field.values);
        } else {
            for (int i = 0; i < bytes.length; i++) {
                field.values[i] = (char) Byte.toUnsignedInt(bytes[i]);
            }
        }
        checkNotNoise(field, wide, options);
        notes.info("read as " + field.columns + " by " + field.rows + " samples of "
                + (wide
                        ? "16 bits, " + (order.equals(ByteOrder.BIG_ENDIAN) ? "big" : "little") + "-endian"
                        : "8 bits"));
        return field;
    }

    /** Twice a square number is never a square number, so at most one depth fits. */
    private static Samples square(int bytes, boolean only16) {
        int side = (int) Math.sqrt(bytes);
        if (only16 || side * side != bytes) {
            side = (int) Math.sqrt(bytes / 2.0);
        }
        return new Samples(side, side);
    }

    /** Refuses a default that reads smooth ground as noise. Values that the user has set are not checked. */
    private static void checkNotNoise(HeightSamples field, boolean wide, HeightmapOptions options) throws MapException {
        char[] values = field.values;
        double roughness = roughness(field, 1, i -> values[i]);
        if (wide
                && options.byteOrder() == null
                && roughness > NOISE_RATIO * roughness(field, 1, i -> Character.reverseBytes(values[i]))) {
            throw new MapException("it is noise if little-endian and smooth if big-endian; say which it is with"
                    + " --byte-order big or heightmap.byte_order = \"big\"");
        }
        if (!wide
                && options.samples() == null
                && field.columns % 2 == 0
                && field.columns > 2 * Float.BYTES
                && roughness
                        > 1.5
                                * Math.min(
                                        roughness(field, Short.BYTES, i -> values[i]),
                                        roughness(field, Float.BYTES, i -> values[i]))) {
            throw new MapException("it is noise as a square of 8-bit samples; if they have 32 bits, export them with"
                    + " 16, and otherwise " + GIVE_SAMPLES);
        }
    }

    /** The summed difference between samples that are {@code gap} apart in a row, over the range of all samples. */
    private static double roughness(HeightSamples field, int gap, IntUnaryOperator sample) {
        long sum = 0;
        int lowest = Integer.MAX_VALUE;
        int highest = 0;
        for (int i = 0; i < field.values.length; i++) {
            int value = sample.applyAsInt(i);
            lowest = Math.min(lowest, value);
            highest = Math.max(highest, value);
            if (i % field.columns >= gap) {
                sum += Math.abs(value - sample.applyAsInt(i - gap));
            }
        }
        return sum / (double) Math.max(1, highest - lowest);
    }
}
