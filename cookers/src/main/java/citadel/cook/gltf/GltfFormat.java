package citadel.cook.gltf;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** glTF 2, as text or binary. */
public final class GltfFormat extends LevelFormat {
    public GltfFormat() {
        super("glTF", List.of("gltf", "glb"), Option.UP, Option.PARTS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return GltfReader.read(file, name, options.selection(), notes);
    }

    @Override
    public Kind kind() {
        return Kind.MODEL;
    }
}
