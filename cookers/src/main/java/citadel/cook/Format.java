package citadel.cook;

import citadel.map.MapException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a file's extension says that it is, and which options apply to it. */
enum Format {
    COOKED("map"),
    TILED_XML("tmx"),
    TILED_JSON("tmj"),
    /** An older Tiled map or a layered grid. Only its content tells which. */
    JSON("json"),
    OBJ("obj"),
    GLTF("glb gltf"),
    GODOT("tscn"),
    FLOPTLE("ron"),
    VIXEN("vxscene vxprefab"),
    BLOCKMAP("blockmap"),
    VOX("vox"),
    HEIGHTMAP("png raw r16");

    private final String extensions;

    Format(String extensions) {
        this.extensions = extensions;
    }

    static Optional<Format> of(Path file) {
        return Arrays.stream(values()).filter(format -> format.matches(file)).findFirst();
    }

    /** In lower case, with no dot. */
    static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    boolean matches(Path file) {
        return Arrays.asList(extensions.split(" ", -1)).contains(extension(file));
    }

    /** Whether so many other files have the extension that only one which is asked for is read as a level. */
    boolean isReadOnlyWhenNamed() {
        return this == JSON || this == FLOPTLE;
    }

    /** A cooked map accepts every option, since it shares its settings file with the source that they are meant for. */
    void refuseOthersOptions(CookOptions options, Path file) throws MapException {
        if (this == COOKED) {
            return;
        }
        if (this != JSON) {
            refuseLayeredOptions(options);
        }
        if (!options.layers().isEmpty() && (this == BLOCKMAP || this == VOX)) {
            throw new MapException("--layer and cook.layers choose layers of Tiled maps only; remove them");
        }
        if (!options.layers().isEmpty() && this != TILED_XML && this != TILED_JSON && this != JSON) {
            throw new MapException("a ." + extension(file) + " file has no layers; remove --layer or cook.layers");
        }
        boolean hasNamedParts = this == OBJ || this == GLTF || this == FLOPTLE || this == VIXEN;
        if (!options.selection().isAll() && !hasNamedParts) {
            throw new MapException(
                    "include and exclude choose parts of Floptle, Vixen, glTF and OBJ files only; remove them");
        }
        if (!options.heightmap().isEmpty() && this != HEIGHTMAP) {
            throw new MapException(
                    "a ." + extension(file) + " file is not a heightmap; remove the heightmap flags or table");
        }
    }

    static void refuseLayeredOptions(CookOptions options) throws MapException {
        if (!options.layered().isEmpty()) {
            throw new MapException("only Porymap and JiggleMap maps have a family and tilesets to choose;"
                    + " remove those flags or the [layered] table");
        }
    }
}
