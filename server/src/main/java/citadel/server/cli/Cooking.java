package citadel.server.cli;

import citadel.cook.CookOptions;
import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.mesh.Selection;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import citadel.map.cmap.CmapWriter;
import citadel.server.catalog.BakeProgress;
import citadel.server.catalog.MapFolder;
import citadel.server.config.ConfigException;
import citadel.server.config.MapSettings;
import citadel.server.io.AtomicFiles;
import citadel.server.io.FileErrors;
import citadel.server.logging.Escapes;
import citadel.spatial.Baker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags and the work that {@code cook} and {@code cook-tmx} share. */
final class Cooking {
    @Option(
            names = "--layer",
            paramLabel = "NAME",
            description = "A Tiled layer to treat as collision. Repeat it for more.")
    List<String> layers = new ArrayList<>();

    @Option(
            names = "--include",
            paramLabel = "PATTERN",
            description = "Use only the glTF nodes or OBJ groups that match. Repeat it for more.")
    List<String> include = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Leave out the glTF nodes or OBJ groups that match. Repeat it for more.")
    List<String> exclude = new ArrayList<>();

    @Mixin
    HeightmapFlags heightmap = new HeightmapFlags();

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

    @Option(names = "--no-bake", description = "Leave the navmesh out. The server then bakes it at start-up.")
    boolean noBake;

    /** Returns the line that reports success. */
    String cook(Path input, Path output) throws CommandFailure, ConfigException {
        GameMap map;
        byte[] bytes;
        try {
            checkPaths(input, output);
            map = read(input);
            bytes = CmapWriter.write(noBake ? map : withNavmesh(map));
        } catch (MapException e) {
            throw new CommandFailure(input + ": " + e.getMessage());
        } catch (IOException e) {
            throw new CommandFailure(input + ": cannot read its folder: " + FileErrors.reason(e));
        }
        try {
            AtomicFiles.write(output, bytes);
        } catch (IOException e) {
            throw new CommandFailure(output + ": cannot be written: " + FileErrors.reason(e));
        }
        String path = input.toString();
        return "cooked " + path.substring(path.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT)
                + ": map=" + Escapes.field(map.name())
                + " vertices=" + map.collision().vertexCount()
                + " triangles=" + map.collision().triangleCount();
    }

    /** Catches now what would otherwise show only after a long bake, or destroy the source. */
    private static void checkPaths(Path input, Path output) throws CommandFailure, IOException {
        if (Files.notExists(input)) {
            throw new CommandFailure(input + ": no such file; check its path");
        }
        if (Files.isDirectory(output)) {
            throw new CommandFailure(
                    output + ": is a folder; name the file to write, as in " + output.resolve("Level.map"));
        }
        if (!Files.isDirectory(output.resolveSibling(""))) {
            throw new CommandFailure(
                    output + ": the folder " + output.getParent() + " does not exist; create it first");
        }
        if (Files.exists(output) && Files.isSameFile(input, output)) {
            throw new CommandFailure(output + ": the output would overwrite the input; choose another name for it");
        }
        if (Cooker.canRead(output)
                && !output.toString().toLowerCase(Locale.ROOT).endsWith(".map")) {
            throw new CommandFailure(output + ": that is the name of a source file; end the output's name with .map");
        }
    }

    private GameMap read(Path input) throws IOException, ConfigException, MapException {
        MapSettings settings = MapFolder.settingsBeside(input);
        CookOptions flags =
                new CookOptions(up, unitsPerMeter, layers, new Selection(include, exclude), heightmap.options());
        Cooked cooked = Cooker.cook(input, flags.orElse(settings.cookOptions()));
        Logger log = LoggerFactory.getLogger(Cooking.class);
        cooked.notes()
                .forEach(note ->
                        log.atInfo().addKeyValue("map", cooked.map().name()).log(note));
        return settings.applyAgent(cooked.map()).withNavigation(null);
    }

    private static GameMap withNavmesh(GameMap map) throws MapException {
        try {
            return map.withNavigation(Baker.bake(map, new BakeProgress(map.name())));
        } catch (MapException e) {
            throw new MapException("no navmesh (--no-bake cooks the collision alone): " + e.getMessage(), e);
        }
    }

    static final class Scale implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            String problem = "'" + text + "' is not a number " + MapSettings.SCALE_RANGE;
            try {
                double scale = Double.parseDouble(text);
                if (Frame.isValidScale(scale)) {
                    return scale;
                }
                throw new TypeConversionException(problem);
            } catch (NumberFormatException e) {
                throw new TypeConversionException(problem);
            }
        }
    }
}
