package citadel.cli;

import citadel.cook.format.GameFamily;
import citadel.cook.format.LayeredOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that match the keys under {@code [layered]}. */
final class LayeredFlags {
    @Option(names = "--family", paramLabel = "rse|frlg", description = "The games whose numbering a layered grid has.")
    @Nullable
    GameFamily family;

    @Option(
            names = "--primary-tileset",
            paramLabel = "PATH",
            description = "Where a layered grid's primary tileset or blockset is, or none.")
    @Nullable
    Path primary;

    @Option(names = "--secondary-tileset", paramLabel = "PATH", description = "Where its secondary one is, or none.")
    @Nullable
    Path secondary;

    LayeredOptions options() {
        return new LayeredOptions(family, absolute(primary), absolute(secondary));
    }

    private static @Nullable String absolute(@Nullable Path given) {
        if (given == null) {
            return null;
        }
        return (given.toString().equals(LayeredOptions.NO_TILESET) ? given : given.toAbsolutePath()).toString();
    }
}
