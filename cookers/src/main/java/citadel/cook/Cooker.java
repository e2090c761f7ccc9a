package citadel.cook;

import citadel.cook.format.CookOptions;
import citadel.cook.format.LevelFormat;
import citadel.cook.format.LevelFormat.Option;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.io.Messages;
import citadel.map.Frame;
import citadel.map.GameMap;
import citadel.map.MapException;
import citadel.map.Note;
import citadel.map.UpAxis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Turns a level file into a map. The same file and options always give an equal map. Thread-safe.
 *
 * <pre>{@code
 * GameMap map = Cooker.cook(Path.of("maps/arena.glb")).map();
 * }</pre>
 */
public final class Cooker {
    private Cooker() {}

    /**
     * Cooks a level with no options, so that its up axis and unit are read from the file or inferred.
     *
     * @throws MapException if the level cannot be read; see {@link #cook(Path, CookOptions)}
     */
    public static Cooked cook(Path file) throws MapException {
        return cook(file, CookOptions.NONE);
    }

    /**
     * Cooks a level, and reports the other files that the result depends on, so that the caller can watch them.
     *
     * @param onLink is called on this thread for each linked file or searched folder, before it is read and whether or
     *     not it exists
     * @throws MapException if the level cannot be read; see {@link #cook(Path, CookOptions)}
     */
    public static Cooked cook(Path file, CookOptions options, Consumer<Path> onLink) throws MapException {
        return LevelFiles.reportingLinks(onLink, () -> cook(file, options));
    }

    /**
     * Cooks a level of any of the {@link Formats}. A {@code .map} keeps its stored name, and any other level is named
     * after its file. A settings file beside the level is not read.
     *
     * @throws MapException with the place in the file, the cause and the remedy, but without the level's own file name
     */
    public static Cooked cook(Path file, CookOptions options) throws MapException {
        LevelFormat format = Formats.of(file);
        Double scale = options.unitsPerMeter();
        if (scale != null && !Frame.isValidScale(scale)) {
            throw new MapException("units_per_meter is " + scale + "; it must be from "
                    + Messages.number(Frame.MIN_UNITS_PER_METER) + " to " + Messages.number(Frame.MAX_UNITS_PER_METER));
        }
        refuse(format, Option.LAYERS, !options.layers().isEmpty(), "cook.layers and --layer");
        refuse(
                format,
                Option.SELECTORS,
                !options.solid().isEmpty() || !options.passable().isEmpty(),
                "solid and passable");
        refuse(format, Option.PARTS, !options.selection().isAll(), "include and exclude");
        refuse(format, Option.HEIGHTMAP, !options.heightmap().isEmpty(), "the [heightmap] table and its flags");
        refuse(format, Option.LAYERED, !options.layered().isEmpty(), "the [layered] table and its flags");
        List<Note> notes = new ArrayList<>();
        try {
            GameMap map = format.read(file, format.mapName(file), options, notes::add);
            return new Cooked(map.withFrame(frame(map, format, options)), notes);
        } catch (IOException e) {
            throw ReadErrors.unreadable(e);
        }
    }

    private static void refuse(LevelFormat format, Option option, boolean isGiven, String names) throws MapException {
        if (isGiven && !format.takes(option)) {
            throw new MapException(names + " are for " + Formats.taking(option) + " files only, not for "
                    + format.name() + "; remove them");
        }
    }

    private static Frame frame(GameMap map, LevelFormat format, CookOptions options) throws MapException {
        Frame own = map.requireFrame();
        UpAxis up = Objects.requireNonNullElse(options.up(), own.up());
        // Walls, and blocks with their tops and undersides, would not turn with the axis.
        if (up != own.up() && (map.grid() != null || !format.takes(Option.UP))) {
            throw new MapException((map.grid() != null ? "a 2D map" : "a " + format.name() + " level") + " is always "
                    + own.up() + " up; remove up or --up");
        }
        return new Frame(up, Objects.requireNonNullElse(options.unitsPerMeter(), own.unitsPerMeter()));
    }
}
