package citadel.cli;

import citadel.cook.Cooked;
import citadel.cook.Formats;
import citadel.io.FileErrors;
import citadel.io.FileNames;
import citadel.map.Agent;
import citadel.map.GameMap;
import citadel.map.Layers;
import citadel.map.MapException;
import citadel.map.cmap.CmapWriter;
import citadel.server.catalog.LevelOpener;
import citadel.server.catalog.OpenedLevel;
import citadel.server.config.ConfigException;
import citadel.server.logging.Escapes;
import citadel.spatial.Baker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags and the work that {@code cook} and {@code cook-tmx} share. */
final class CookFlags {
    @Mixin
    LevelFlags level = new LevelFlags();

    @Option(names = "--no-bake", description = "Leave the navmesh out. The server then bakes it at start-up.")
    boolean noBake;

    /** Returns the line that reports success. */
    String cook(Path input, Path output) throws CommandFailure, ConfigException {
        GameMap map;
        byte[] bytes;
        try {
            checkPaths(input, output);
            map = read(input);
            bytes = CmapWriter.write(noBake ? map : withNavmeshes(map));
        } catch (MapException e) {
            throw new CommandFailure(input + ": " + e.getMessage());
        } catch (IOException e) {
            throw new CommandFailure(input + ": cannot read its folder: " + FileErrors.reason(e));
        }
        Subcommand.write(output, bytes);
        Layers layers = map.layers();
        if (layers != null) {
            return "cooked layered grid: map=" + Escapes.field(map.name()) + " columns=" + layers.columns() + " rows="
                    + layers.rows();
        }
        return "cooked " + FileNames.extension(input).toUpperCase(Locale.ROOT).replace("TOML", "source")
                + ": map=" + Escapes.field(map.name())
                + " vertices=" + map.collision().vertexCount()
                + " triangles=" + map.collision().triangleCount();
    }

    /** Catches now what would otherwise show only after a long bake, or destroy the source. */
    private static void checkPaths(Path input, Path output) throws CommandFailure, IOException {
        if (Files.isDirectory(output)) {
            throw new CommandFailure(
                    output + ": is a folder; name the file to write, as in " + output.resolve("Level.map"));
        }
        if (!Files.isDirectory(output.resolveSibling(""))) {
            throw new CommandFailure(
                    output + ": the folder " + output.getParent() + " does not exist; create it first");
        }
        if (Files.exists(input) && Files.exists(output) && Files.isSameFile(input, output)) {
            throw new CommandFailure(output + ": the output would overwrite the input; choose another name for it");
        }
        if (!Formats.byExtension(output).isEmpty()
                && !FileNames.extension(output).equals("map")) {
            throw new CommandFailure(output + ": that is the name of a source file; end the output's name with .map");
        }
    }

    private GameMap read(Path input) throws CommandFailure, ConfigException {
        Cooked cooked = level.read(input);
        OpenedLevel.log(cooked.map().name(), cooked.notes());
        return cooked.map().withNavmeshes(List.of());
    }

    /** Fails only if no agent has a navmesh, on a map that needs one. */
    private static GameMap withNavmeshes(GameMap map) throws MapException {
        OpenedLevel opened = LevelOpener.open(map, map.agentNames());
        if (opened.navmeshes().isEmpty() && Baker.needsNavmesh(map)) {
            throw new MapException("no navmesh (--no-bake cooks the collision alone): "
                    + opened.failures().get(Agent.DEFAULT_NAME));
        }
        opened.warn(map.name());
        return map.withNavmeshes(opened.navmeshes());
    }
}
