package citadel.cook.format;

import citadel.io.FileNames;
import citadel.map.GameMap;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads one kind of level file. To add a format to Citadel, extend this class and list it in {@code Formats}. The maps
 * folder, the commands, the console and the fuzzer then support it. A format has no state, and is used by many threads.
 */
public abstract class LevelFormat {
    /** A group of options that only some formats take. Giving one to another format is an error. */
    public enum Option {
        /** An up axis other than the file's own. */
        UP,

        /** {@code layers}. */
        LAYERS,
        /** {@code solid} and {@code passable}. */
        SELECTORS,
        /** {@code include} and {@code exclude}. */
        PARTS,

        /** The {@link HeightmapOptions}. */
        HEIGHTMAP,

        /** The {@link LayeredOptions}. */
        LAYERED
    }

    /** How to treat a file of the format when it is found among other files. */
    public enum Kind {

        /** Always a level. */
        LEVEL,
        /** A level, unless it comes with a scene that it may be a part of. */
        MODEL,
        /** A texture, unless it has a settings file with a {@code [heightmap]} table. */
        IMAGE
    }

    private final String name;
    private final List<String> extensions;
    private final Set<Option> options;

    /**
     * Describes a format.
     *
     * @param name as users know it, such as {@code Tiled}
     * @param extensions in lower case, with no dot; the usual one first
     */
    protected LevelFormat(String name, List<String> extensions, Option... options) {
        this.name = name;
        this.extensions = List.copyOf(extensions);
        this.options = Set.of(options);
    }

    /**
     * Reads a level into a map that has a frame. The caller then applies the up axis and unit of the options.
     *
     * @param name of the map, from {@link #mapName}
     * @throws MapException with the place in the file, the cause and the remedy; the caller names the file itself
     */
    public abstract GameMap read(Path file, String name, CookOptions options, Notes notes)
            throws IOException, MapException;

    /** The name that users know, such as {@code Tiled}. */
    public final String name() {
        return name;
    }

    /** The extensions in lower case, with no dot. The usual one is first. */
    public final List<String> extensions() {
        return extensions;
    }

    /** Whether the format accepts a group of options. */
    public final boolean takes(Option option) {
        return options.contains(option);
    }

    /**
     * Whether a file with one of the extensions is a level of this format. A format overrides this if other files have
     * its extension too, as with {@code .json}. A broken level should still count, so that its error is reported.
     */
    public boolean recognizes(Path file) {
        return true;
    }

    /** How to treat a file of this format that is found among others. */
    public Kind kind() {
        return Kind.LEVEL;
    }

    /** A file's name without the ending that makes it one of this format's. */
    public String stem(String fileName) {
        return FileNames.stem(fileName);
    }

    /** The name of the map that a file gives. */
    public String mapName(Path file) {
        return stem(String.valueOf(file.getFileName()));
    }

    /**
     * Another path for the same level, such as the scene of a geometry file. The settings file beside that path applies
     * if the level has none of its own.
     */
    public Optional<Path> settingsFallback(Path file) throws MapException {
        return Optional.empty();
    }
}
