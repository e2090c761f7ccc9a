package citadel.cook.godot.file;

import citadel.cook.io.Cache;
import citadel.cook.io.FileFinder;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the file that a path or a uid names, and reports the files that the answer depends on. Not thread-safe. */
final class ResourcePaths {
    static final String RES = "res://";

    private record Link(Path from, String path, String uid) {}

    private final @Nullable Path root;
    private final Cache<Link, Path> found = new Cache<>();
    private final FileFinder finder = new FileFinder();

    private @Nullable Map<String, List<Path>> filesByUid;

    /** The root is null if the level is in no project. */
    ResourcePaths(@Nullable Path root) {
        this.root = root;
    }

    Path locate(Path from, String path, String uid) throws MapException {
        Link link = new Link(from, path, path.startsWith(Uids.SCHEME) ? path : uid);
        return found.get(link, () -> {
            try {
                return search(link).toRealPath();
            } catch (IOException e) {
                throw ReadErrors.at(Messages.quote(path), ReadErrors.unreadable(e));
            }
        });
    }

    /** As in Godot, a uid that some file has wins over the path. */
    private Path search(Link link) throws IOException, MapException {
        if (root == null && (link.path().startsWith(RES) || link.path().startsWith(Uids.SCHEME))) {
            throw new UnresolvedException("it uses " + Messages.quote(link.path()) + UnresolvedException.NO_PROJECT);
        }
        Path named = link.path().startsWith(Uids.SCHEME) ? null : named(link);
        if (root != null && !link.uid().isEmpty() && (named == null || !hasUid(named, link.uid()))) {
            if (filesByUid == null) {
                filesByUid = Uids.index(ProjectFiles.list(root));
            }
            List<Path> owners = filesByUid.getOrDefault(link.uid(), List.of());
            for (Path owner : owners) {
                reportHolders(owner);
            }
            if (owners.size() > 1) {
                throw new UnresolvedException(
                        "it uses " + Messages.quote(link.path()) + " by a uid that several files have");
            }
            if (owners.size() == 1) {
                return owners.get(0);
            }
        }
        if (named == null) {
            throw new UnresolvedException("it uses " + Messages.quote(link.path())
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

    /** Null if there is no such file. */
    private @Nullable Path named(Link link) throws MapException {
        try {
            Path file = root != null && link.path().startsWith(RES)
                    ? finder.linked(
                            root.resolve(ProjectFiles.SETTINGS),
                            "./" + link.path().substring(RES.length()))
                    : finder.linked(link.from(), link.path());
            return Files.exists(file) ? file : null;
        } catch (MapException e) {
            throw new UnresolvedException("it uses " + Messages.quote(link.path()) + ", but " + e.getMessage());
        }
    }
}
