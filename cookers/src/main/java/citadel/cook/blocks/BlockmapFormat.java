package citadel.cook.blocks;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Levels of blocks, written by hand as text. */
public final class BlockmapFormat extends LevelFormat {
    public BlockmapFormat() {
        super("Blockmap", List.of("blockmap"));
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return BlockmapReader.read(file, name, notes);
    }
}
