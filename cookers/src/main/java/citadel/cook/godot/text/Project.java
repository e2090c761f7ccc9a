package citadel.cook.godot.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cook.io.Bom;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files of the Godot project that a level is in, each read once. Not thread-safe. */
public final class Project {
    public static final String USE_PLUGIN = "export the level with the Godot plug-in (docs/godot.md)";

    private static final long MAX_TEXT_BYTES = 512L << 20;
    private static final String RES = "res://";
    private static final String UID = "uid://";

    private record Link(Path from, String path, String uid) {}

    private final Path level;
    private final @Nullable Path root;
    private final Map<Path, Document> documents = new HashMap<>();
    private final Map<Link, Path> found = new HashMap<>();
    private final Budget entries = new Budget(5_000_000, "headings, fields and properties");
    private @Nullable Map<String, List<Path>> filesByUid;
    private long textBytes;

    public Project(Path level) throws IOException {
        this.level = level.toRealPath();
        Path folder = this.level.getParent();
        while (folder != null && !Files.isRegularFile(folder.resolve("project.godot"))) {
            folder = folder.getParent();
        }
        root = folder;
    }

    public Document level() throws MapException {
        return read(level, "gd_scene");
    }

    /** Reads a file that must start with the heading {@code firstTag}. */
    public Document read(Path file, String firstTag) throws MapException {
        Document document = documents.get(file);
        if (document == null) {
            document = new Document(file, file.equals(level) ? "" : label(file), bytes(file));
            document.parse(firstTag, entries);
            documents.put(file, document);
        }
        return document;
    }

    /** Every file of the project; none if the level is in no project. */
    public List<Path> files() throws MapException {
        try {
            return root == null ? List.of() : ProjectFiles.list(root);
        } catch (IOException e) {
            throw LevelFiles.unreadable(e);
        }
    }

    /** The text of a script, which may be empty. */
    public String text(Path file) throws MapException {
        return isEmpty(file) ? "" : Bom.strip(new String(bytes(file), UTF_8));
    }

    /** A missing script counts as an empty one. */
    private static boolean isEmpty(Path file) {
        try {
            return Files.size(file) == 0;
        } catch (IOException e) {
            return true;
        }
    }

    /** The file's name in messages. */
    public String label(Path file) {
        return root != null && file.startsWith(root)
                ? RES + root.relativize(file).toString().replace('\\', '/')
                : String.valueOf(file.getFileName());
    }

    /** The resource that a property refers to, in its own file or in a {@code .tres}. */
    public Section resource(Value reference) throws MapException {
        Section target = reference.target();
        if (target.tag().equals("sub_resource")) {
            return target;
        }
        Path file = locate(target);
        if (!LevelFiles.extension(file).equals("tres")) {
            throw new Unresolved("it uses " + Messages.quote(label(file)) + ", which is not a text resource (.tres)");
        }
        return read(file, "gd_resource").section("resource");
    }

    /** The file of an {@code [ext_resource]}. */
    public Path locate(Section external) throws MapException {
        return locate(external.file().path(), external.field("path"), external.field("uid"));
    }

    /** As in Godot, a uid that some file has wins over the path. */
    public Path locate(Path from, String path, String uid) throws MapException {
        Link link = new Link(from, path, path.startsWith(UID) ? path : uid);
        Path file = found.get(link);
        if (file == null) {
            try {
                file = search(link);
            } catch (IOException e) {
                throw Messages.at(Messages.quote(path), LevelFiles.unreadable(e));
            }
            found.put(link, file);
        }
        return file;
    }

    private Path search(Link link) throws IOException, MapException {
        Path named = link.path().startsWith(UID) ? null : named(link);
        boolean exists = named != null && Files.exists(named);
        if (root != null
                && !link.uid().isEmpty()
                && !(named != null && exists && link.uid().equals(Uids.of(named)))) {
            if (filesByUid == null) {
                filesByUid = Uids.index(files());
            }
            List<Path> owners = filesByUid.getOrDefault(link.uid(), List.of());
            if (owners.size() > 1) {
                throw new Unresolved("it uses " + Messages.quote(link.path()) + " by a uid that several files have");
            }
            if (owners.size() == 1) {
                return owners.get(0).toRealPath();
            }
        }
        if (named == null || !exists) {
            throw new Unresolved("it uses " + Messages.quote(link.path())
                    + ", which is missing; restore it if it holds collision, or else remove it");
        }
        return named.toRealPath();
    }

    private Path named(Link link) throws MapException {
        if (link.path().startsWith(RES) && root == null) {
            throw new Unresolved("it uses " + Messages.quote(link.path())
                    + ", but no folder above the scene has a project.godot; cook the scene inside its project");
        }
        try {
            return root != null && link.path().startsWith(RES)
                    ? LevelFiles.linked(
                            root.resolve("project.godot"), "./" + link.path().substring(RES.length()))
                    : LevelFiles.linked(link.from(), link.path());
        } catch (MapException e) {
            throw new Unresolved("it uses " + Messages.quote(link.path()) + ", but " + e.getMessage());
        }
    }

    private byte[] bytes(Path file) throws MapException {
        MapException failure;
        try (InputStream in = LevelFiles.open(file, MAX_TEXT_BYTES)) {
            textBytes += Files.size(file);
            if (textBytes <= MAX_TEXT_BYTES) {
                return in.readAllBytes();
            }
            failure = new MapException("the level's text files are above the limit of 512 MiB in all; " + USE_PLUGIN);
        } catch (IOException e) {
            failure = LevelFiles.unreadable(e);
        } catch (MapException e) {
            failure = e;
        }
        throw file.equals(level) ? failure : Messages.at(Messages.oneLine(label(file)), failure);
    }
}
