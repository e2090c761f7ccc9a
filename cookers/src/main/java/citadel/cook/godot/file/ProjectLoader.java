package citadel.cook.godot.file;

import citadel.cook.godot.file.Document.ParseLimits;
import citadel.cook.io.Cache;
import citadel.cook.io.FileFinder;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.cook.io.Value;
import citadel.io.Bom;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.MapException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files of the Godot project that a level is in, each read once. Every file that is looked for is reported through
 * {@link LevelFiles#watch}. Not thread-safe.
 */
public final class ProjectLoader {
    public static final String USE_PLUGIN = "export the level with the Godot plug-in (docs/formats/godot-plugin.md)";

    /** Binary resources have other extensions too. Those are recognised by their first bytes. */
    private static final Set<String> RESOURCE_EXTENSIONS =
            Set.of("tscn", "escn", "tres", "scn", "res", "meshlib", "mesh", "shape", "phymat");

    /** The {@code config_version} of Godot 4's projects. */
    private static final int CONFIG_VERSION = 5;

    private static final Pattern VERSION = Pattern.compile("4\\.\\d{1,3}");

    private static final String RES = "res://";

    private record Link(Path from, String path, String uid) {}

    private final Path level;
    private final @Nullable Path root;
    private final ParseLimits limits = new ParseLimits();
    private final Cache<Path, Document> resources = new Cache<>();
    private final Map<Path, Document> settingsFiles = new HashMap<>();
    private @Nullable Map<String, Value> settings;
    private @Nullable Integer minorVersion;

    private final Cache<Link, Path> found = new Cache<>();
    private final FileFinder finder = new FileFinder();

    private @Nullable Map<String, List<Path>> filesByUid;

    public ProjectLoader(Path level) throws IOException {
        this.level = level.toRealPath();
        this.root = ProjectFiles.rootAbove(this.level);
    }

    public Document level() throws MapException {
        return read(level);
    }

    /** Whether {@link #read} is for this file. Any other, such as a model or an image, is one that Godot imports. */
    public boolean isResource(Path file) {
        if (RESOURCE_EXTENSIONS.contains(FileNames.extension(file))) {
            return true;
        }
        try (InputStream in = LevelFiles.open(file, Long.MAX_VALUE)) {
            return BinaryFile.isBinary(in.readNBytes(BinaryFile.MAGIC_BYTES));
        } catch (IOException | MapException unreadable) {
            // The model importer will report why it cannot be read.
            return false;
        }
    }

    /** Reads a scene or another resource, text or binary. */
    public Document read(Path file) throws MapException {
        return resources.get(file, () -> {
            Document document = newDocument(file);
            byte[] bytes = bytes(document);
            if (BinaryFile.isBinary(bytes)) {
                BinaryFile.read(document, bytes, this::checkOld);
            } else {
                TextFile.readResource(document, bytes, this::checkOld);
            }
            PackedScene.unpack(document);
            return document;
        });
    }

    /** The {@code .import} file beside a model or an image; null if it has none. */
    public @Nullable Document importFile(Path file) throws MapException {
        return readSettings(ProjectFiles.beside(file, ".import"));
    }

    /**
     * A setting such as {@code physics/3d/physics_engine}, from {@code override.cfg} or else {@code project.godot}. It
     * is absent if neither has it, or if the level is in no project.
     */
    public Value setting(String name) throws MapException {
        if (settings == null) {
            Map<String, Value> all = new HashMap<>();
            if (root != null) {
                addSettings(root.resolve(ProjectFiles.SETTINGS), all);
                addSettings(root.resolve("override.cfg"), all);
            }
            settings = all;
        }
        Value value = settings.get(name);
        return value != null
                ? value
                : Value.of(null, new Value.Source(ProjectFiles.SETTINGS, Document.REPAIR, false))
                        .called(name);
    }

    /** The minor version of the Godot 4 that last saved the project, which lists it among its features; else -1. */
    public int minorVersion() throws MapException {
        if (minorVersion == null) {
            minorVersion = setting("application/config/features").items().stream()
                    .map(Value::asText)
                    .filter(VERSION.asMatchPredicate())
                    .findFirst()
                    .map(version -> Integer.valueOf(version.substring(2)))
                    .orElse(-1);
        }
        return minorVersion;
    }

    /** Every file of the project; none if the level is in no project. */
    public List<Path> files() throws MapException {
        try {
            return root == null ? List.of() : ProjectFiles.list(root);
        } catch (IOException e) {
            throw ReadErrors.unreadable(e);
        }
    }

    /** The text of a script. A missing one counts as empty. */
    public String text(Path file) throws MapException {
        return isEmpty(LevelFiles.watch(file))
                ? ""
                : Bom.strip(new String(bytes(newDocument(file)), StandardCharsets.UTF_8));
    }

    /** The file's name in messages. */
    public String label(Path file) {
        return root != null && file.startsWith(root)
                ? RES + root.relativize(file).toString().replace('\\', '/')
                : String.valueOf(file.getFileName());
    }

    /** The resource that a value refers to, in its own file or in another. */
    public FileSection resource(Value reference) throws MapException {
        FileSection target = Variants.target(reference);
        if (target.tag().equals("sub_resource")) {
            return target;
        }
        Path file = locate(target);
        if (!isResource(file)) {
            throw new UnresolvedException("it uses " + Messages.quote(label(file))
                    + ", which is not a resource file such as a .tres or a .res");
        }
        return read(file).section("resource");
    }

    /** The file of an {@code [ext_resource]}. */
    public Path locate(FileSection external) throws MapException {
        return locate(external.file().path(), external.field("path"), external.field("uid"));
    }

    /**
     * Refuses a Godot 3 file outside a Godot 4 project. It would be read with Godot 4's defaults and rules, which
     * differ from those of the game.
     */
    private void checkOld(FileLocation file, String version) throws MapException {
        if (root == null || setting("config_version").number(CONFIG_VERSION) < CONFIG_VERSION) {
            throw file.error("this file is from Godot 3 or older (" + version
                    + ") and not in a Godot 4 project; open the project in Godot 4 and save the file again");
        }
    }

    private void addSettings(Path file, Map<String, Value> all) throws MapException {
        Document document = readSettings(file);
        for (FileSection section : document == null ? List.<FileSection>of() : document.sections()) {
            String prefix = section.tag().isEmpty() ? "" : section.tag() + "/";
            // Each name repeats its heading.
            limits.bytes.spend((long) prefix.length() * section.properties().size(), section);
            section.properties().forEach((key, value) -> all.put(prefix + key, value));
        }
    }

    private @Nullable Document readSettings(Path file) throws MapException {
        Document document = settingsFiles.get(file);
        if (document == null && !isEmpty(LevelFiles.watch(file))) {
            document = newDocument(file);
            TextFile.readSettings(document, bytes(document));
            settingsFiles.put(file, document);
        }
        return document;
    }

    private Document newDocument(Path file) {
        return new Document(file, file.equals(level) ? "" : label(file), limits);
    }

    private byte[] bytes(Document file) throws MapException {
        try {
            LevelFiles.check(file.path(), ParseLimits.MAX_BYTES);
            limits.bytes.spend(Files.size(file.path()));
            return Files.readAllBytes(file.path());
        } catch (IOException e) {
            throw file.error(String.valueOf(ReadErrors.unreadable(e).getMessage()));
        } catch (MapException e) {
            throw file.error(String.valueOf(e.getMessage()));
        }
    }

    private static boolean isEmpty(Path file) {
        try {
            return Files.size(file) == 0;
        } catch (IOException missing) {
            return true;
        }
    }

    /** The file that a path or a uid in {@code from} names. The uid may be empty. */
    public Path locate(Path from, String path, String uid) throws MapException {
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
