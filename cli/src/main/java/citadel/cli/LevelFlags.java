package citadel.cli;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.cook.format.GameFamily;
import citadel.cook.format.LayeredOptions;
import citadel.cook.format.Selection;
import citadel.io.FileErrors;
import citadel.io.FileNames;
import citadel.map.Frame;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.server.catalog.MapFolder;
import citadel.server.catalog.MapSettings;
import citadel.server.config.ConfigException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say how to read a level, shared by every command that reads one. */
final class LevelFlags {
    @Option(
            names = "--layer",
            paramLabel = "NAME",
            description =
                    "A layer to treat as collision; in a Godot scene, a physics layer. Repeat it for more. For ${bundle:LAYERS}.")
    List<String> layers = new ArrayList<>();

    @Option(
            names = "--solid",
            paramLabel = "SELECTOR",
            description =
                    "Tiles and objects that block: a property's name, name=value, or a class. Repeat it for more. For ${bundle:SELECTORS}.")
    List<String> solid = new ArrayList<>();

    @Option(
            names = "--passable",
            paramLabel = "SELECTOR",
            description = "Tiles and objects that do not block, selected in the same way. Repeat it for more.")
    List<String> passable = new ArrayList<>();

    @Option(
            names = "--include",
            paramLabel = "PATTERN",
            description = "Use only the parts whose names match. Repeat it for more. For ${bundle:PARTS}.")
    List<String> include = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Leave out the parts whose names match. Repeat it for more.")
    List<String> exclude = new ArrayList<>();

    @Mixin
    HeightmapFlags heightmap = new HeightmapFlags();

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

    @Option(names = "--up", paramLabel = "y|z", description = "The axis that points up.")
    @Nullable
    UpAxis up;

    @Option(
            names = "--units-per-meter",
            paramLabel = "N",
            converter = Scale.class,
            description = "The level's scale: 1 for metres, 100 for centimetres.")
    @Nullable
    Double unitsPerMeter;

    /** Reads a level with the settings beside it. A flag replaces the key of the same meaning. */
    Cooked read(Path input) throws CommandFailure, ConfigException {
        if (Files.notExists(input)) {
            throw new CommandFailure(input + ": no such file; check its path");
        }
        CookOptions flags = new CookOptions(
                up,
                unitsPerMeter,
                layers,
                new Selection(include, exclude),
                heightmap.options(),
                new LayeredOptions(family, absolute(primary), absolute(secondary)),
                solid,
                passable);
        try {
            boolean isSettings = FileNames.extension(input).equals("toml");
            MapSettings settings = isSettings ? MapSettings.read(input) : MapFolder.settingsBeside(input);
            CookOptions options = flags.orElse(settings.cookOptions());
            Cooked cooked = isSettings ? cookSource(input, settings, options) : Cooker.cook(input, options);
            return cooked.withMap(settings.applyTo(cooked.map()));
        } catch (MapException e) {
            throw new CommandFailure(input + ": " + e.getMessage());
        } catch (IOException e) {
            throw new CommandFailure(input + ": cannot read its folder: " + FileErrors.reason(e));
        }
    }

    private static Cooked cookSource(Path file, MapSettings settings, CookOptions options) throws MapException {
        Path source = settings.source();
        if (source == null) {
            throw new MapException(
                    "these settings have no source; name the level file itself, or add source = \"PATH\"");
        }
        try {
            Cooked cooked = Cooker.cook(source, options);
            return cooked.withMap(cooked.map().withName(FileNames.stem(file)));
        } catch (MapException e) {
            throw new MapException(source.normalize() + ": " + e.getMessage(), e);
        }
    }

    private static @Nullable String absolute(@Nullable Path given) {
        if (given == null) {
            return null;
        }
        return (given.toString().equals(LayeredOptions.NO_TILESET) ? given : given.toAbsolutePath()).toString();
    }

    static final class Scale implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            try {
                double scale = Double.parseDouble(text);
                if (Frame.isValidScale(scale)) {
                    return scale;
                }
            } catch (NumberFormatException e) {
                // It gets the same message as a number that is out of range.
            }
            throw new TypeConversionException("'" + text + "' is not a number " + MapSettings.SCALE_RANGE);
        }
    }
}
