package citadel.cook.tiled;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.io.JsonKeys;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Notes;
import citadel.cook.tiled.model.TiledMap;
import citadel.cook.tiled.read.MapReader;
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
        TiledMap map = MapReader.read(file);
        return TiledCooker.cook(map, name, options, notes);
    }

    /** A tileset or a template has none of these keys. A level of the Ogmo editor has layers too. */
    @Override
    public boolean recognizes(Path file) {
        if (LevelFiles.extension(file).equals("xml")) {
            return MapReader.isXmlMap(file);
        }
        return !LevelFiles.extension(file).equals("json")
                || JsonKeys.hasAny(file, "compressionlevel", "orientation", "type=map")
                || (JsonKeys.hasAny(file, "layers") && !JsonKeys.hasAny(file, "ogmoVersion"));
    }
}
