package citadel.cook.tiled;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.cook.io.JsonKeys;
import citadel.io.FileNames;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Maps of the Tiled editor, as XML or JSON. */
public final class TiledFormat extends LevelFormat {
    public TiledFormat() {
        super("Tiled", List.of("tmx", "tmj", "json", "xml"), Option.LAYERS, Option.SELECTORS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        if (isJson(file) && !hasTiledHeader(file) && JsonKeys.hasAny(file, "ogmoVersion")) {
            throw new MapException("this JSON is a level of the Ogmo editor, which Citadel does not read");
        }
        return TiledCooker.cook(MapReader.read(file), name, options, notes);
    }

    /** A tileset or a template has none of these keys. A map that is cut short may have only its layers. */
    @Override
    public boolean recognizes(Path file) {
        if (FileNames.extension(file).equals("xml")) {
            return MapReader.isXmlMap(file);
        }
        return !isJson(file) || hasTiledHeader(file) || JsonKeys.hasAny(file, "layers");
    }

    private static boolean isJson(Path file) {
        return FileNames.extension(file).equals("json");
    }

    private static boolean hasTiledHeader(Path file) {
        return JsonKeys.hasAny(file, "compressionlevel", "orientation", "type=map");
    }
}
