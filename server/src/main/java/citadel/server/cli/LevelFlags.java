package citadel.server.cli;

import citadel.cook.CookOptions;
import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.server.catalog.MapFolder;
import citadel.server.config.ConfigException;
import citadel.server.config.MapSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to read a level. */
final class LevelFlags {
    @Option(
            names = "--layer",
            paramLabel = "NAME",
            description = "A Tiled layer to treat as collision. Repeat it for more.")
    List<String> layers = new ArrayList<>();

    @Option(names = "--up", paramLabel = "y|z", description = "The axis that points up.")
    @Nullable
    UpAxis up;

    @Option(
            names = "--units-per-meter",
            paramLabel = "N",
            converter = Cooking.Scale.class,
            description = "The level's scale: 1 for metres, 100 for centimetres.")
    @Nullable
    Double unitsPerMeter;

    /** Reads a level with the settings beside it. A flag replaces the key of the same meaning. */
    Cooked read(Path input) throws IOException, ConfigException, MapException {
        MapSettings settings = MapFolder.settingsBeside(input);
        CookOptions file = settings.cookOptions();
        CookOptions options = new CookOptions(
                up != null ? up : file.up(),
                unitsPerMeter != null ? unitsPerMeter : file.unitsPerMeter(),
                layers.isEmpty() ? file.layers() : layers);
        Cooked cooked = Cooker.cook(input, options);
        return new Cooked(settings.applyAgent(cooked.map()), cooked.notes());
    }
}
