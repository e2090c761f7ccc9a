package citadel.server.catalog;

import citadel.cook.Formats;
import citadel.io.FileNames;
import citadel.map.MapException;
import citadel.server.config.ConfigException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One listing of a folder: by stem, the files that may be levels and the settings files beside them. The folder is listed
 * twice a second, so checks that read a level file are left to {@link #levelsOf}.
 */
public final class MapFolder {
    private static final Comparator<FolderEntry> PREFERENCE =
            Comparator.comparing((FolderEntry entry) -> !entry.isCooked()).thenComparing(FolderEntry::isUnsupported);

    private final SortedMap<String, List<FolderEntry>> levels = new TreeMap<>();
    private final Map<String, List<FolderEntry>> settingsByFoldedStem = new HashMap<>();
    private final List<FolderEntry> images = new ArrayList<>();
    private final Map<String, FolderEntry> others = new HashMap<>();
    private final SortedSet<String> stems = new TreeSet<>();

    private MapFolder() {}

    static MapFolder list(Path directory) throws IOException {
        MapFolder folder = scan(directory);
        folder.images.forEach(folder::admitIfHeightmap);
        Set<FolderEntry> claimed = new HashSet<>();
        folder.levels.keySet().forEach(stem -> claimed.addAll(folder.settingsFiles(stem)));
        folder.settingsByFoldedStem.values().stream()
                .flatMap(List::stream)
                .filter(file -> !claimed.contains(file))
                .forEach(file -> folder.stems.add(file.stem()));
        folder.stems.addAll(folder.levels.keySet());
        folder.stems.addAll(folder.others.keySet());
        return folder;
    }

    private static MapFolder scan(Path directory) throws IOException {
        MapFolder folder = new MapFolder();
        try (Stream<Path> files = Files.list(directory)) {
            files.sorted()
                    .map(FolderEntry::of)
                    .filter(entry -> !entry.isHidden())
                    .forEach(folder::add);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return folder;
    }

    /** The settings that the catalog would use for a level file. */
    public static MapSettings settingsBeside(Path level) throws IOException, ConfigException, MapException {
        MapSettings own = settingsOf(level);
        Optional<Path> fallback =
                own.equals(MapSettings.NONE) ? Formats.of(level).settingsFallback(level) : Optional.empty();
        return fallback.isPresent() ? settingsOf(fallback.get()) : own;
    }

    private static MapSettings settingsOf(Path level) throws IOException, ConfigException, MapException {
        MapFolder folder = scan(level.resolveSibling(""));
        FolderEntry entry = FolderEntry.of(level);
        if (entry.isImage()) {
            folder.addLevel(entry);
        }
        return folder.settingsFor(entry.stem());
    }

    private void add(FolderEntry entry) {
        if (entry.isSettings()) {
            settingsByFoldedStem
                    .computeIfAbsent(fold(entry.stem()), stem -> new ArrayList<>())
                    .add(entry);
        } else if (entry.isImage()) {
            images.add(entry);
        } else if (entry.mayBeLevel()) {
            addLevel(entry);
        } else if (entry.hasStrayTxt() || Files.isDirectory(entry.path())) {
            // No file's stem has a slash.
            others.put(entry.path().getFileName() + "/", entry);
        }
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
            // Only a PNG is likely to be a texture. Loading raw samples with no settings says what they need.
            isLevel = settingsFor(image.stem()).hasHeightmapTable()
                    || (isAlone && !image.extension().equals("png"));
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

    /** Every name that may turn out to be a map. Subfolders and misnamed files are included, with a slash appended. */
    SortedSet<String> stems() {
        return stems;
    }

    /** The subfolder or the misnamed file that a stem with a slash stands for. */
    Optional<FolderEntry> other(String stem) {
        return Optional.ofNullable(others.get(stem));
    }

    /** The files to watch for one stem, beside those that its level names. */
    List<Path> filesOf(String stem) {
        return Stream.of(
                        levels.getOrDefault(stem, List.of()).stream(),
                        settingsFiles(stem).stream(),
                        other(stem).stream())
                .flatMap(files -> files.map(FolderEntry::path))
                .toList();
    }

    /**
     * The levels of one stem in the order to try them: a cooked map, the settings' {@code source}, then the rest. If
     * the settings are broken and there is no other level, the settings file is returned, so that loading reports it.
     *
     * @param inUse the file that the map was last read from, which is still a level if an edit has garbled it
     */
    List<FolderEntry> levelsOf(String stem, @Nullable Path inUse) {
        List<FolderEntry> found = new ArrayList<>(levels.getOrDefault(stem, List.of()));
        found.removeIf(file -> !file.path().equals(inUse) && !file.isLevel());
        try {
            sourceOf(stem).ifPresent(source -> {
                found.removeIf(
                        file -> file.path().normalize().equals(source.path().normalize()));
                found.add(0, source);
            });
        } catch (ConfigException | MapException broken) {
            if (found.isEmpty()) {
                found.add(settingsFiles(stem).get(0));
            }
        }
        found.sort(PREFERENCE);
        return found;
    }

    /** The level that a stem's settings name, under that stem. */
    Optional<FolderEntry> sourceOf(String stem) throws ConfigException, MapException {
        Path source = settingsFor(stem).source();
        if (source == null) {
            return Optional.empty();
        }
        String shown = settingsFiles(stem).get(0).shownPath();
        return Optional.of(new FolderEntry(source, shown, stem, FileNames.extension(source), true));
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
    List<FolderEntry> settingsFiles(String stem) {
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
