package citadel.cook.vixen;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Scenes and prefabs of the Vixen editor. */
public final class VixenFormat extends LevelFormat {
    public VixenFormat() {
        super("Vixen", List.of("vxscene", "vxprefab"), Option.UP, Option.PARTS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return VixenReader.read(file, name, options.selection(), notes);
    }
}
