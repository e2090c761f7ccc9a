package citadel.cook.format;

import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * What a heightmap's file does not say. Lengths are in map units, and null is unset.
 *
 * @param height of the largest possible sample; 0 lies at height 0
 * @param holes the path of a PNG mask, from the heightmap's folder
 * @param holeValue the sample that means no ground
 * @param samples the columns and rows of a RAW file
 * @param step the distance in samples between those that become vertices
 */
public record HeightmapOptions(
        @Nullable Size size,
        @Nullable Double height,
        @Nullable String holes,
        @Nullable Integer holeValue,
        @Nullable Samples samples,
        @Nullable ByteOrder byteOrder,
        @Nullable Integer step) {
    public static final HeightmapOptions NONE = new HeightmapOptions(null, null, null, null, null, null, null);

    /** The most samples along one side. */
    public static final int MAX_SIDE = 8193;

    /** From the first sample to the last. Without a depth, cells are square. */
    public record Size(double width, @Nullable Double depth) {}

    public record Samples(int columns, int rows) {}

    /** Spelled out because the first call of a record's equals adds about 30 ms to every cold start. */
    public boolean isEmpty() {
        return size == null
                && height == null
                && holes == null
                && holeValue == null
                && samples == null
                && byteOrder == null
                && step == null;
    }

    /** These options, with those of {@code other} where they are unset. */
    public HeightmapOptions orElse(HeightmapOptions other) {
        return new HeightmapOptions(
                size != null ? size : other.size,
                height != null ? height : other.height,
                holes != null ? holes : other.holes,
                holeValue != null ? holeValue : other.holeValue,
                samples != null ? samples : other.samples,
                byteOrder != null ? byteOrder : other.byteOrder,
                step != null ? step : other.step);
    }
}
