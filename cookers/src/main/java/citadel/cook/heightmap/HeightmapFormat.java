package citadel.cook.heightmap;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Terrain as an image or as raw samples. */
public final class HeightmapFormat extends LevelFormat {
    public HeightmapFormat() {
        super("Heightmap", List.of("png", "raw", "r16"), Option.UP, Option.HEIGHTMAP);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        UpAxis up = Objects.requireNonNullElse(options.up(), UpAxis.Y);
        return HeightmapReader.read(file, name, options.heightmap(), up, notes);
    }

    @Override
    public Kind kind() {
        return Kind.IMAGE;
    }
}
