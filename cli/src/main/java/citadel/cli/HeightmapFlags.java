package citadel.cli;

import citadel.cook.format.HeightmapOptions;
import citadel.engine.settings.Rule;
import citadel.server.catalog.HeightmapKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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
                parse("--size", size, HeightmapKeys.SIZE),
                parse("--max-height", height, HeightmapKeys.LENGTH),
                holes == null ? null : holes.toAbsolutePath().toString(),
                parse("--hole-value", holeValue, HeightmapKeys.HOLE_VALUE),
                parse("--samples", samples, HeightmapKeys.SAMPLES),
                parse("--byte-order", byteOrder, HeightmapKeys.BYTE_ORDER),
                parse("--step", step, HeightmapKeys.STEP));
    }

    /** A pair is written 512x256, since a comma could be meant as a decimal point. */
    private <T> @Nullable T parse(String flag, @Nullable String text, Rule<T> rule) {
        if (text == null) {
            return null;
        }
        List<Object> parts =
                Stream.of(text.split("[xX]", -1)).map(HeightmapFlags::asInToml).toList();
        T value = rule.convert().apply(parts.size() == 1 ? parts.get(0) : parts);
        if (value == null) {
            throw new ParameterException(
                    spec.commandLine(),
                    "Invalid value for option '" + flag + "': '" + text + "' is not " + rule.expected());
        }
        return value;
    }

    private static Object asInToml(String part) {
        if (part.matches("\\d{1,18}")) {
            return Long.valueOf(part);
        }
        return part.matches("\\d*\\.\\d+") ? Double.valueOf(part) : part;
    }
}
