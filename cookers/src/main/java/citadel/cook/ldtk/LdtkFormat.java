package citadel.cook.ldtk;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.io.JsonKeys;
import citadel.io.FileNames;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Projects of the LDtk editor, and their separate level files. */
public final class LdtkFormat extends LevelFormat {
    public LdtkFormat() {
        super("LDtk", List.of("ldtk", "ldtkl", "json"), Option.LAYERS, Option.SELECTORS, Option.PARTS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return LdtkCooker.cook(LdtkProject.read(file), name, options, notes);
    }

    /** A level file beside its project is a part of that map. A project may be saved without the header. */
    @Override
    public boolean recognizes(Path file) {
        return switch (FileNames.extension(file)) {
            case "ldtkl" -> !Files.exists(file.resolveSibling(LdtkProject.linkToOwner(file)));
            case "json" -> JsonKeys.hasAny(file, "__header__.app=LDtk", "defs.layers");
            default -> true;
        };
    }
}
