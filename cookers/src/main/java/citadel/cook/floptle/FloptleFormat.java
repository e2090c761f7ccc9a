package citadel.cook.floptle;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.Notes;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Scenes, prefabs and geometry files of the Floptle engine. */
public final class FloptleFormat extends LevelFormat {
    public FloptleFormat() {
        super("Floptle", List.of("ron"), Option.UP, Option.PARTS);
    }

    @Override
    public GameMap read(Path file, String name, CookOptions options, Notes notes) throws IOException, MapException {
        return FloptleReader.read(file, name, options.selection(), notes);
    }

    /** A geometry file beside its scene is a part of that level. */
    @Override
    public boolean recognizes(Path file) {
        return !FloptleFiles.hasSceneBeside(file);
    }

    @Override
    public String stem(String fileName) {
        return FloptleFiles.levelName(fileName);
    }

    @Override
    public Optional<Path> settingsFallback(Path file) throws MapException {
        return FloptleFiles.partnerOf(file);
    }
}
