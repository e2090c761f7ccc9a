package citadel.console.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Formats;
import citadel.cook.format.LevelFormat.Kind;
import citadel.io.FileNames;
import citadel.map.MapException;
import citadel.server.catalog.BackgroundLoad;
import citadel.server.catalog.MapFolder;
import citadel.server.catalog.MapSettings;
import citadel.server.config.ConfigException;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import com.google.common.jimfs.PathNormalization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A level and its companions, as they were uploaded. They are cooked on a file system of their own in memory, so that
 * no path in them, absolute or not, can lead to the server's files.
 */
final class DroppedFiles implements Preview.Source {
    /**
     * The folder is deep, so that references which go up a few folders stay distinct. macOS encodes accents in names
     * differently.
     */
    private static final Configuration LAYOUT = Configuration.unix().toBuilder()
            .setWorkingDirectory("/files/dropped/on/the/console")
            .setNameCanonicalNormalization(PathNormalization.NFC)
            .build();

    private static final int MAX_FOLDERS_DEEP = 64;

    private final SortedMap<String, byte[]> contents;
    private final String level;
    /** The uploaded files that have been matched to a reference. */
    private final Set<Path> claimed = new HashSet<>();

    /** The names of the files that were looked for and not dropped. A level can do without some. */
    private final Set<String> missing = new HashSet<>();

    private MapSettings settings = MapSettings.NONE;

    /**
     * @param contents by file name, with no folder; not empty
     * @throws MapException if they hold several levels
     */
    DroppedFiles(Map<String, byte[]> contents) throws MapException {
        this.contents = new TreeMap<>(contents);
        this.level = chooseLevel();
    }

    String levelName() {
        return level;
    }

    /**
     * An image may be a texture and a model may be a part of a scene, so each counts only if there is nothing better.
     */
    private String chooseLevel() throws MapException {
        // Recognising the formats needs a copy of every file.
        if (contents.size() == 1) {
            return contents.firstKey();
        }
        Map<String, Kind> kinds = kinds();
        List<Predicate<String>> ranks = List.of(
                name -> kinds.get(name) == Kind.LEVEL,
                name -> kinds.get(name) == Kind.MODEL,
                name -> kinds.get(name) == Kind.IMAGE && hasSettings(name),
                name -> kinds.get(name) == Kind.IMAGE,
                name -> !Formats.byExtension(FileNames.extension(name)).isEmpty());
        for (Predicate<String> rank : ranks) {
            List<String> levels =
                    outermost(contents.keySet().stream().filter(rank).toList());
            if (levels.size() > 1) {
                throw new MapException(levels.get(0) + " and " + levels.get(1)
                        + " are both levels; drop one at a time, with the files that it needs");
            }
            if (levels.size() == 1) {
                return levels.get(0);
            }
        }
        // The cooker's error will list the formats that it can read.
        return contents.firstKey();
    }

    /** Leaves out the levels that another one names, as a scene names those that it instances. */
    private List<String> outermost(List<String> levels) {
        List<String> outer = new ArrayList<>(levels);
        for (String level : levels.size() > 1 ? levels : List.<String>of()) {
            String text = new String(contents.get(level), UTF_8);
            outer.removeIf(other -> !other.equals(level) && text.contains("/" + other + '"'));
        }
        return outer.isEmpty() ? levels : outer;
    }

    /**
     * Considers only the files that a format recognises. Some formats need a file's content and its neighbours for
     * that.
     */
    private Map<String, Kind> kinds() {
        Map<String, Kind> kinds = new HashMap<>();
        try (FileSystem files = Jimfs.newFileSystem(LAYOUT)) {
            for (Path file : writeTo(files)) {
                Formats.recognize(file).ifPresent(format -> kinds.put(file.toString(), format.kind()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return kinds;
    }

    private List<Path> writeTo(FileSystem files) throws IOException {
        List<Path> written = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : contents.entrySet()) {
            written.add(Files.write(files.getPath(file.getKey()), file.getValue()));
        }
        return written;
    }

    private boolean hasSettings(String name) {
        return contents.keySet().stream()
                .anyMatch(other -> other.equalsIgnoreCase(FileNames.stem(name) + ".toml")
                        || other.equalsIgnoreCase(name + ".toml"));
    }

    @Override
    public Cooked cook() throws MapException, ConfigException, IOException {
        BackgroundLoad.requireHeap(
                2 * contents.values().stream().mapToLong(bytes -> bytes.length).sum());
        try (FileSystem files = Jimfs.newFileSystem(LAYOUT)) {
            List<Path> dropped = writeTo(files);
            contents.clear();
            Path path = files.getPath(level);
            settings = settingsOf(path, dropped);
            Cooked cooked = Cooker.cook(path, settings.cookOptions(), link -> supply(link, dropped));
            return cooked.withMap(settings.applyTo(cooked.map()));
        } catch (MapException e) {
            boolean lacksCompanion = missing.stream().anyMatch(String.valueOf(e.getMessage())::contains);
            throw new MapException(
                    level + ": " + e.getMessage()
                            + (lacksCompanion ? ". For a preview, drop that file together with the level." : ""),
                    e);
        }
    }

    /** Settings that name their level as a source need not share its name. */
    private static MapSettings settingsOf(Path level, List<Path> dropped)
            throws MapException, ConfigException, IOException {
        for (Path file : dropped) {
            MapSettings settings = FileNames.extension(file).equals("toml") ? MapSettings.read(file) : MapSettings.NONE;
            Path source = settings.source();
            if (source != null && source.endsWith(level)) {
                return settings;
            }
        }
        return MapFolder.settingsBeside(level);
    }

    @Override
    public String settingsFile(String name) {
        return settings.fileNameFor(name);
    }

    /**
     * A browser does not send a file's folder, so an uploaded file is used for the first missing file of the same name.
     */
    private void supply(Path link, List<Path> dropped) {
        Path wanted = link.toAbsolutePath().normalize();
        Path name = wanted.getFileName();
        if (name == null || wanted.getNameCount() > MAX_FOLDERS_DEEP) {
            return;
        }
        boolean isFree = dropped.contains(name) && claimed.add(name);
        if (Files.exists(wanted)) {
            return;
        }
        try {
            if (isFree) {
                Files.createDirectories(Objects.requireNonNull(wanted.getParent()));
                Files.createLink(wanted, name);
            }
            if (!dropped.contains(name)) {
                missing.add(name.toString());
            }
        } catch (IOException folderIsAFile) {
            // The cooker reports the link as missing.
        }
    }
}
