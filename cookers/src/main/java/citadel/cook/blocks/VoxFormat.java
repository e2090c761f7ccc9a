package citadel.cook.blocks;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Models of MagicaVoxel. */
public final class VoxFormat extends LevelFormat {
    public VoxFormat() {
        super("MagicaVoxel", List.of("vox"));
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        GameMap map = VoxReader.read(file, name, notes);
        if (options.unitsPerMeter() == null) {
            notes.info("assumed " + VoxReader.VOXELS_PER_METER + " voxels to the metre; for another size, put a line"
                    + " such as units_per_meter = 1 in the map's .toml file");
        }
        return map;
    }
}
