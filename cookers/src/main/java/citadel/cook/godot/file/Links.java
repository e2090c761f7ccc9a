package citadel.cook.godot.file;

import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the file that a path or a uid names, and reports the files that the answer depends on. Not thread-safe. */
final class Links {
    static final String RES = "res://";

    private record Link(Path from, String path, String uid) {}

    private final @Nullable Path root;
    private final Map<Link, Path> found = new HashMap<>();

    /** What each folder holds, by names in lower case. */
    private final Map<Path, Map<String, List<Path>>> folders = new HashMap<>();

    private @Nullable Map<String, List<Path>> filesByUid;

    /** The root is null if the level is in no project. */
    Links(@Nullable Path root) {
        this.root = root;
    }

    Path locate(Path from, String path, String uid) throws MapException {
        Link link = new Link(from, path, path.startsWith(Uids.SCHEME) ? path : uid);
        Path file = found.get(link);
        if (file == null) {
            try {
                file = search(link).toRealPath();
            } catch (IOException e) {
                throw Messages.at(Messages.quote(path), LevelFiles.unreadable(e));
            }
            found.put(link, file);
        }
        return file;
    }

    /** As in Godot, a uid that some file has wins over the path. */
    private Path search(Link link) throws IOException, MapException {
        if (root == null && (link.path().startsWith(RES) || link.path().startsWith(Uids.SCHEME))) {
            throw new Unresolved("it uses " + Messages.quote(link.path()) + Unresolved.NO_PROJECT);
        }
        Path named = link.path().startsWith(Uids.SCHEME) ? null : onDisk(named(link));
        if (root != null && !link.uid().isEmpty() && (named == null || !hasUid(named, link.uid()))) {
            if (filesByUid == null) {
                filesByUid = Uids.index(ProjectFiles.list(root));
            }
            List<Path> owners = filesByUid.getOrDefault(link.uid(), List.of());
            for (Path owner : owners) {
                reportHolders(owner);
            }
            if (owners.size() > 1) {
                throw new Unresolved("it uses " + Messages.quote(link.path()) + " by a uid that several files have");
            }
            if (owners.size() == 1) {
                return owners.get(0);
            }
        }
        if (named == null) {
            throw new Unresolved("it uses " + Messages.quote(link.path())
                    + ", which is missing; restore it if it holds collision, or else remove it");
        }
        return named;
    }

    private static boolean hasUid(Path file, String uid) throws IOException {
        reportHolders(file);
        return uid.equals(Uids.of(file));
    }

    private static void reportHolders(Path file) {
        Uids.holders(file).forEach(LevelFiles::watch);
    }

    private Path named(Link link) throws MapException {
        try {
            return root != null && link.path().startsWith(RES)
                    ? LevelFiles.linked(
                            root.resolve(ProjectFiles.SETTINGS),
                            "./" + link.path().substring(RES.length()))
                    : LevelFiles.linked(link.from(), link.path());
        } catch (MapException e) {
            throw new Unresolved("it uses " + Messages.quote(link.path()) + ", but " + e.getMessage());
        }
    }

    /** Windows and macOS open a path in any letter case, so their projects hold such paths. Null if none matches. */
    private @Nullable Path onDisk(Path file) throws MapException {
        if (Files.exists(file)) {
            return file;
        }
        Path at = file.getRoot();
        for (Path name : file.normalize()) {
            if (at == null) {
                return null;
            }
            Path exact = at.resolve(name);
            List<Path> matches = Files.exists(exact) ? List.of(exact) : spellings(at, name);
            at = matches.size() == 1 ? matches.get(0) : null;
        }
        return at == null ? null : LevelFiles.watch(at);
    }

    private List<Path> spellings(Path folder, Path name) throws MapException {
        Map<String, List<Path>> entries = folders.get(folder);
        if (entries == null) {
            entries = new HashMap<>();
            // The file may be added later under any spelling.
            LevelFiles.watch(folder);
            for (Path entry : LevelFiles.list(folder)) {
                entries.computeIfAbsent(folded(entry), key -> new ArrayList<>()).add(entry);
            }
            folders.put(folder, entries);
        }
        return entries.getOrDefault(folded(name), List.of());
    }

    /** On macOS, an accent may also be stored apart from its letter. */
    private static String folded(Path file) {
        return Normalizer.normalize(String.valueOf(file.getFileName()), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT);
    }
}
