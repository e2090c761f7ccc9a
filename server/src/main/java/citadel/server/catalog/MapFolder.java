package citadel.server.catalog;

import citadel.cook.Formats;
import citadel.cook.format.LevelFormat;
import citadel.map.MapException;
import citadel.server.config.ConfigException;
import citadel.server.config.MapSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One listing of a folder: its level files by stem, and the settings files beside them. */
public final class MapFolder {
    /** Level formats with no cooker. Passing over them in silence would leave their owner guessing. */
    private static final Set<String> UNSUPPORTED = Set.of("fbx");

    private static final Comparator<FolderEntry> PREFERENCE = Comparator.comparing(
                    (FolderEntry entry) -> !entry.isCooked())
            .thenComparing(entry -> Formats.byExtension(entry.path()).isEmpty())
            .thenComparing(FolderEntry::path);

    private final SortedMap<String, List<FolderEntry>> levels = new TreeMap<>();
    private final Map<String, List<FolderEntry>> settingsByFoldedStem = new HashMap<>();
    private final List<FolderEntry> images = new ArrayList<>();

    private MapFolder() {}

    static MapFolder list(Path directory) throws IOException {
        MapFolder folder = scan(directory);
        folder.images.forEach(folder::admitIfHeightmap);
        return folder;
    }

    private static MapFolder scan(Path directory) throws IOException {
        MapFolder folder = new MapFolder();
        try (Stream<Path> files = Files.list(directory)) {
            files.map(FolderEntry::of).sorted(PREFERENCE).forEach(folder::add);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return folder;
    }

    /** The settings that the catalog would use for a level file. */
    public static MapSettings settingsBeside(Path level) throws IOException, ConfigException, MapException {
        MapSettings own = settingsOf(level);
        Optional<Path> namesake =
                own.equals(MapSettings.NONE) ? Formats.of(level).namesake(level) : Optional.empty();
        return namesake.isPresent() ? settingsOf(namesake.get()) : own;
    }

    private static MapSettings settingsOf(Path level) throws IOException, ConfigException, MapException {
        MapFolder folder = scan(level.resolveSibling(""));
        FolderEntry entry = FolderEntry.of(level);
        if (isImage(level)) {
            folder.addLevel(entry);
        }
        return folder.settingsFor(entry.stem());
    }

    private void add(FolderEntry entry) {
        if (entry.extension().equals("toml")) {
            settingsByFoldedStem
                    .computeIfAbsent(fold(entry.stem()), stem -> new ArrayList<>())
                    .add(entry);
        } else if (!entry.isHidden() && isImage(entry.path())) {
            images.add(entry);
        } else if (!entry.isHidden()
                && (Formats.recognize(entry.path()).isPresent() || UNSUPPORTED.contains(entry.extension()))) {
            addLevel(entry);
        }
    }

    private static boolean isImage(Path file) {
        return Formats.byExtension(file).stream().anyMatch(format -> format.kind() == LevelFormat.Kind.IMAGE);
    }

    private void addLevel(FolderEntry entry) {
        levels.computeIfAbsent(entry.stem(), stem -> new ArrayList<>()).add(entry);
    }

    /** If the settings are broken and no other level will report them, the image stays so that loading it does. */
    private void admitIfHeightmap(FolderEntry image) {
        boolean isAlone = !levels.containsKey(image.stem());
        addLevel(image);
        boolean isLevel;
        try {
            isLevel = settingsFor(image.stem()).hasHeightmapTable();
        } catch (ConfigException | MapException e) {
            isLevel = isAlone;
        }
        if (!isLevel) {
            levels.computeIfPresent(image.stem(), (stem, files) -> {
                files.remove(image);
                return files.isEmpty() ? null : files;
            });
        }
    }

    /** For each stem, its files in the order to try them: cooked first. */
    SortedMap<String, List<FolderEntry>> levels() {
        return levels;
    }

    /** The level and settings files of one stem. */
    List<Path> filesOf(String stem) {
        return Stream.concat(levels.getOrDefault(stem, List.of()).stream(), settingsFiles(stem).stream())
                .map(FolderEntry::path)
                .toList();
    }

    MapSettings settingsFor(String stem) throws ConfigException, MapException {
        List<FolderEntry> files = settingsFiles(stem);
        if (files.size() > 1) {
            throw new MapException("it has more than one settings file ("
                    + files.stream().map(FolderEntry::shownPath).collect(Collectors.joining(", "))
                    + "); keep one");
        }
        if (files.isEmpty()) {
            return MapSettings.NONE;
        }
        FolderEntry file = files.get(0);
        if (!Files.isRegularFile(file.path())) {
            throw new MapException(file.shownPath() + " is not a regular file; replace or remove it");
        }
        return MapSettings.read(file.path());
    }

    /** Letter case matters only where it tells two maps apart, since Windows and macOS users never see it matter. */
    private List<FolderEntry> settingsFiles(String stem) {
        // People write Name.obj.toml as well as Name.toml.
        Stream<String> stems = Stream.concat(
                Stream.of(stem),
                levels.getOrDefault(stem, List.of()).stream().map(level -> stem + "." + level.extension()));
        return stems.map(MapFolder::fold)
                .distinct()
                .flatMap(name -> settingsByFoldedStem.getOrDefault(name, List.of()).stream())
                .filter(file -> file.stem().equals(stem) || !levels.containsKey(file.stem()))
                .toList();
    }

    private static String fold(String stem) {
        return stem.toLowerCase(Locale.ROOT);
    }
}
