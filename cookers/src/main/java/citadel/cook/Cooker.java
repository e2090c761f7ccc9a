package citadel.cook;

import citadel.cook.cmap.MapFileReader;
import citadel.cook.io.LevelFiles;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Turns a level file into a map. The same file and options always give an equal map. Thread-safe. */
public final class Cooker {
    private Cooker() {}

    /** Whether the file's extension, in any letter case, is that of a level. */
    public static boolean canRead(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".map");
    }

    /**
     * Reads a level, choosing the format by its extension.
     *
     * @throws MapException with the place in the file, the cause and the remedy; the caller names the file itself
     */
    public static Cooked cook(Path file, CookOptions options) throws MapException {
        if (!canRead(file)) {
            throw new MapException("not a level format that Citadel reads; use .map");
        }
        try {
            GameMap map = MapFileReader.read(file);
            Frame stored = Objects.requireNonNullElse(map.frame(), Frame.Y_UP_METERS);
            Frame frame = new Frame(
                    Objects.requireNonNullElse(options.up(), stored.up()),
                    Objects.requireNonNullElse(options.unitsPerMeter(), stored.unitsPerMeter()));
            return new Cooked(map.withFrame(frame), List.of());
        } catch (IOException e) {
            throw LevelFiles.unreadable(e);
        }
    }
}
