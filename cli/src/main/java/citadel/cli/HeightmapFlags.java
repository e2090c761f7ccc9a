package citadel.cli;

import citadel.cook.format.HeightmapOptions;
import citadel.server.catalog.HeightmapKeys;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that match the keys under {@code [heightmap]}. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields in
final class HeightmapFlags {
    @Spec
    CommandSpec spec;

    @Option(names = "--size", paramLabel = "W[xD]", description = "A heightmap's width and depth, in map units.")
    @Nullable
    String size;

    @Option(names = "--max-height", paramLabel = "N", description = "The height of a heightmap's white, in map units.")
    @Nullable
    String height;

    @Option(names = "--holes", paramLabel = "MASK.png", description = "A picture that is black at a heightmap's holes.")
    @Nullable
    Path holes;

    @Option(names = "--hole-value", paramLabel = "N", description = "The heightmap sample that means a hole.")
    @Nullable
    String holeValue;

    @Option(names = "--samples", paramLabel = "CxR", description = "The columns and rows of a RAW heightmap.")
    @Nullable
    String samples;

    @Option(names = "--byte-order", paramLabel = "little|big", description = "The byte order of a RAW heightmap.")
    @Nullable
    String byteOrder;

    @Option(names = "--step", paramLabel = "N", description = "Use every Nth sample of a heightmap.")
    @Nullable
    String step;

    HeightmapOptions options() {
        return new HeightmapOptions(
                parse("--size", size, HeightmapKeys::size),
                parse("--max-height", height, HeightmapKeys::height),
                holes == null ? null : holes.toAbsolutePath().toString(),
                parse("--hole-value", holeValue, HeightmapKeys::holeValue),
                parse("--samples", samples, HeightmapKeys::samples),
                parse("--byte-order", byteOrder, HeightmapKeys::byteOrder),
                parse("--step", step, HeightmapKeys::step));
    }

    private <T> @Nullable T parse(String flag, @Nullable String text, Function<String, T> parser) {
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    spec.commandLine(), "Invalid value for option '" + flag + "': " + e.getMessage());
        }
    }
}
