package citadel.cook;

import citadel.cook.blocks.BlockmapFormat;
import citadel.cook.blocks.VoxFormat;
import citadel.cook.cmap.CookedFormat;
import citadel.cook.floptle.FloptleFormat;
import citadel.cook.format.LevelFormat;
import citadel.cook.gltf.GltfFormat;
import citadel.cook.godot.GodotFormat;
import citadel.cook.heightmap.HeightmapFormat;
import citadel.cook.io.FileFinder;
import citadel.cook.io.JsonKeys;
import citadel.cook.layered.JiggleMapFormat;
import citadel.cook.layered.PorymapFormat;
import citadel.cook.ldtk.LdtkFormat;
import citadel.cook.obj.ObjFormat;
import citadel.cook.tiled.TiledFormat;
import citadel.cook.vixen.VixenFormat;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The registry of level formats. Thread-safe. */
public final class Formats {
    /** Every format. Where formats share an extension, the first that recognises a file reads it. */
    public static final List<LevelFormat> ALL = List.of(
            new CookedFormat(),
            new LdtkFormat(),
            new TiledFormat(),
            new ObjFormat(),
            new GltfFormat(),
            new GodotFormat(),
            new VixenFormat(),
            new BlockmapFormat(),
            new VoxFormat(),
            new HeightmapFormat(),
            new FloptleFormat(),
            new PorymapFormat(),
            new JiggleMapFormat());

    /** Extensions of level formats that have no reader. The owner of such a file is told so, and not left guessing. */
    private static final Set<String> UNSUPPORTED = Set.of(
            "3ds blend bsp dae escn fbx oel ply qb schem schematic stl tbin umap unity usd usda usdc usdz vmf world"
                    .split(" "));

    private Formats() {}

    /** Whether the extension, in lower case and with no dot, belongs to a known level format that Citadel cannot read. */
    public static boolean isUnsupported(String extension) {
        return UNSUPPORTED.contains(extension) && byExtension(extension).isEmpty();
    }

    /**
     * Resolves a path that is written in a file, in the way that the formats do. Either kind of slash is accepted, and
     * letter case is ignored if only one file fits.
     *
     * @param from the file that holds the link
     * @throws MapException if the link is a URL or a network share, or is not a valid path on this system
     */
    public static Path resolveLink(Path from, String link) throws MapException {
        return new FileFinder().linked(from, link);
    }

    /** The formats that have the file's extension, in any letter case. The file is not opened. */
    public static List<LevelFormat> byExtension(Path file) {
        return byExtension(FileNames.extension(file));
    }

    /** The formats that have an extension, which is given in lower case and with no dot. */
    public static List<LevelFormat> byExtension(String extension) {
        return ALL.stream()
                .filter(format -> format.extensions().contains(extension))
                .toList();
    }

    /** The format of a file that was found in a folder. Empty if it is no level, as a Tiled tileset is not. */
    public static Optional<LevelFormat> recognize(Path file) {
        return byExtension(file).stream()
                .filter(format -> format.recognizes(file))
                .findFirst();
    }

    /** The format of a file that the user has named as a level. The exception says why the file is not one. */
    public static LevelFormat of(Path file) throws MapException {
        if (Files.isRegularFile(file.resolve("map.json"))) {
            throw new MapException("this is a folder; name the map in it, "
                    + Messages.oneLine(file.resolve("map.json").toString()));
        }
        List<LevelFormat> formats = byExtension(file);
        if (formats.isEmpty() && Files.isDirectory(file)) {
            throw new MapException("this is a folder; name the level's own file in it");
        }
        if (formats.isEmpty()) {
            throw new MapException("not a level format that Citadel reads; use " + describe());
        }
        if (formats.size() == 1) {
            return formats.get(0);
        }
        Optional<LevelFormat> format = recognize(file);
        if (format.isEmpty()) {
            JsonKeys.requireJson(file);
            throw new MapException("this JSON is not a level of " + names(formats::contains, "or")
                    + "; name the map itself, and not a tileset or another file of its project");
        }
        return format.get();
    }

    /** Every format with its extensions, as in "Tiled (.tmx, .tmj, .json), OBJ (.obj)". */
    public static String describe() {
        return ALL.stream()
                .map(format -> format.name() + " (." + String.join(", .", format.extensions()) + ")")
                .collect(Collectors.joining(", "));
    }

    /** The names of the source formats that take an option, as in "Tiled and LDtk". */
    public static String taking(LevelFormat.Option option) {
        return names(format -> format.takes(option) && !(format instanceof CookedFormat), "and");
    }

    private static String names(Predicate<LevelFormat> filter, String conjunction) {
        return ALL.stream()
                .filter(filter)
                .map(LevelFormat::name)
                .collect(Collectors.joining(", "))
                .replaceFirst(", (?=[^,]*$)", " " + conjunction + " ");
    }
}
