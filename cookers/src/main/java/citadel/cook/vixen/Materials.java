package citadel.cook.vixen;

import citadel.cook.io.Cache;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Value;
import citadel.cook.select.NameList;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the names of materials from their {@code .vxmat.meta} sidecar files. The nearest folders are searched first,
 * and the search stops at a match. Not thread-safe.
 */
final class Materials {
    private static final String SIDECAR = ".vxmat.meta";
    private static final Pattern REFERENCE = Pattern.compile("vx:([0-9a-f]{32})(#.*)?");
    private static final String NO_ASSET = "0".repeat(32);
    private static final long MAX_SIDECAR_BYTES = 1 << 20;
    private static final int MAX_ENTRIES = 200_000;
    private static final int MAX_WATCHED = 1000;
    private static final int MAX_LISTED_IDS = 10;

    /** Which of a folder's subfolders are searched. */
    private enum Descent {
        FOR_MATERIALS,
        ALL
    }

    private record Search(Path folder, Descent descent) {}

    private final Deque<Search> pending = new ArrayDeque<>();
    private final Set<Search> searched = new HashSet<>();
    private final Map<String, Path> sidecars = new HashMap<>();
    private final Cache<String, String> names = new Cache<>();
    private final NameList missing = new NameList(MAX_LISTED_IDS);

    /** Where a missing id may turn up, nearest first: folders, also those that do not exist, and other sidecars. */
    private final List<Path> placesToWatch = new ArrayList<>();

    private int entries;

    Materials(Path scene) throws IOException {
        // A scene in the maps folder may be a link into its project.
        for (Path file : List.of(scene.toAbsolutePath().normalize(), scene.toRealPath())) {
            Path folder = file.resolveSibling("");
            pending.add(new Search(folder, Descent.FOR_MATERIALS));
            Path assets = folder;
            while (assets != null && !lowerCaseName(assets).equals("assets")) {
                assets = assets.getParent();
            }
            pending.add(new Search(assets != null ? assets : folder.resolveSibling("Materials"), Descent.ALL));
        }
    }

    /** The surface for a reference: empty for none, and the material's id if no sidecar has it. */
    String name(Value reference) throws MapException {
        if (Scalars.word(reference).isEmpty()) {
            return "";
        }
        Matcher parts = REFERENCE.matcher(Scalars.word(reference));
        if (!parts.matches()) {
            throw reference.error("is " + Messages.quote(reference.text())
                    + "; write vx: and the 32 hex digits of the guid in the material's " + SIDECAR);
        }
        String id = parts.group(1);
        return names.get(id, () -> id.equals(NO_ASSET) ? "" : find(id));
    }

    Optional<String> note() {
        return missing.count() == 0
                ? Optional.empty()
                : Optional.of(
                        "no readable " + SIDECAR + " was found for " + missing
                                + ", so each id is its surface's name; put the sidecars beside the scene or under its Assets folder");
    }

    private String find(String id) throws MapException {
        while (!sidecars.containsKey(id) && !pending.isEmpty()) {
            search(pending.remove());
        }
        Path sidecar = sidecars.get(id);
        if (sidecar == null) {
            missing.add(id);
            placesToWatch.forEach(LevelFiles::watch);
            placesToWatch.clear();
            return id;
        }
        LevelFiles.watch(sidecar);
        String file = String.valueOf(sidecar.getFileName());
        return Normalizer.normalize(file.substring(0, file.length() - SIDECAR.length()), Normalizer.Form.NFC);
    }

    private void search(Search search) throws MapException {
        for (Path entry : list(search)) {
            String name = lowerCaseName(entry);
            if (name.startsWith(".")) {
                continue;
            }
            if (name.endsWith(SIDECAR)) {
                watch(entry);
                guid(entry).ifPresent(id -> sidecars.putIfAbsent(id, entry));
            } else if ((search.descent() == Descent.ALL || name.equals("materials") || name.equals("assets"))
                    && Files.isDirectory(entry)) {
                pending.add(new Search(entry, Descent.ALL));
            }
        }
    }

    /** In name order. Empty for a folder that cannot be read, or that a link has led to before. */
    private List<Path> list(Search search) throws MapException {
        List<Path> found = new ArrayList<>();
        watch(search.folder());
        try (DirectoryStream<Path> folder = Files.newDirectoryStream(search.folder())) {
            if (!searched.add(new Search(search.folder().toRealPath(), search.descent()))) {
                return List.of();
            }
            for (Path entry : folder) {
                if (++entries > MAX_ENTRIES) {
                    throw new MapException("the search for materials passed the limit of 200,000 files; put the "
                            + SIDECAR + " files beside the scene");
                }
                found.add(entry);
            }
        } catch (IOException | DirectoryIteratorException e) {
            return List.of();
        }
        Collections.sort(found);
        return found;
    }

    private void watch(Path place) {
        if (placesToWatch.size() < MAX_WATCHED) {
            placesToWatch.add(place);
        }
    }

    /** A damaged sidecar may belong to another scene. If it was needed, the note says so. */
    private static Optional<String> guid(Path sidecar) {
        try {
            return Optional.of(
                    Scalars.word(Yaml.read(sidecar, MAX_SIDECAR_BYTES).get("guid"))
                            .replace("-", ""));
        } catch (IOException | MapException e) {
            return Optional.empty();
        }
    }

    private static String lowerCaseName(Path path) {
        return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    }
}
