package citadel.cook;

import citadel.cook.blocks.text.BlockmapFormat;
import citadel.cook.blocks.vox.VoxFormat;
import citadel.cook.cmap.CookedFormat;
import citadel.cook.floptle.FloptleFormat;
import citadel.cook.format.LevelFormat;
import citadel.cook.gltf.GltfFormat;
import citadel.cook.godot.GodotFormat;
import citadel.cook.heightmap.HeightmapFormat;
import citadel.cook.io.JsonKeys;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.cook.layered.JiggleMapFormat;
import citadel.cook.layered.PorymapFormat;
import citadel.cook.ldtk.LdtkFormat;
import citadel.cook.obj.ObjFormat;
import citadel.cook.tiled.TiledFormat;
import citadel.cook.vixen.VixenFormat;
import citadel.map.MapException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The registry of level formats. Thread-safe. */
public final class Formats {
    /** Where formats share an extension, the first that recognises a file has it. */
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

    private Formats() {}

    /** The formats that have the file's extension, in any letter case. The file is not opened. */
    public static List<LevelFormat> byExtension(Path file) {
        return byExtension(LevelFiles.extension(file));
    }

    /** The extension is in lower case, with no dot. */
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

    /** The format of a file that the user has named as a level. */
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
