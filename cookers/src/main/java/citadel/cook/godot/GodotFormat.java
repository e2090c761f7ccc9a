package citadel.cook.godot;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.io.Notes;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Scenes of Godot 4. */
public final class GodotFormat extends LevelFormat {
    public GodotFormat() {
        super("Godot", List.of("tscn", "scn"), Option.UP);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return TscnReader.read(file, name, notes);
    }
}
