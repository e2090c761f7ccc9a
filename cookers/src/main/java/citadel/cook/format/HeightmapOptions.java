package citadel.cook.format;

import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The options for a heightmap, whose file has only samples. Lengths are in map units, and null means unset.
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

    /** No option is set. */
    public static final HeightmapOptions NONE = new HeightmapOptions(null, null, null, null, null, null, null);

    /** The most samples along one side. */
    public static final int MAX_SIDE = 8193;

    /** The distance from the first sample to the last, in map units. Without a depth, cells are square. */
    public record Size(double width, @Nullable Double depth) {}

    /** The number of samples along each side. */
    public record Samples(int columns, int rows) {}

    /** Whether no option is set. */
    public boolean isEmpty() {
        // Comparing with NONE would add about 30 ms to a cold start, for the first call of a record's equals.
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
