package citadel.cook.godot.model;

import citadel.cook.gltf.GltfNodes;
import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.ReadErrors;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Imports each model of a level once, as Godot's ResourceImporterScene does. Not thread-safe. */
public final class Models {
    public static final String IMPORT_IT = "open the project in Godot once, so that .godot/imported has the model";

    private static final String NO_SETTINGS = "a model has no .import file beside it, so any physics that its import"
            + " settings generate is missing; restore that file, or open the project in Godot to make one";
    private static final String STALE = "a model's .import file is newer than its scene in .godot/imported, which is"
            + " what is read, so its collision may be out of date; reimport the model in Godot";

    private static final Set<String> GLTF = Set.of("glb", "gltf");

    /** What an instance of a model holds. */
    public sealed interface Imported permits ImportedModel, CachedScene {}

    /** The scene that the editor made of the model. */
    public record CachedScene(Path file) implements Imported {}

    /**
     * A model's nodes. {@code notFound} is a path for which the settings generate physics but the model has no node.
     */
    private record Tree(ModelNode root, @Nullable String notFound, boolean decomposes) {}

    private record OpenFile(Path path, GltfNodes nodes) {}

    private final ProjectLoader project;
    private final Map<Path, Imported> models = new HashMap<>();
    private final Map<Path, String> failures = new HashMap<>();
    private final Map<Path, String> importWarnings = new HashMap<>();

    /** Only one file is kept, since most of a model's bytes are images. */
    private @Nullable OpenFile open;

    private long triangles;

    public Models(ProjectLoader project) {
        this.project = project;
    }

    public Imported get(Path file) throws UnresolvedException {
        Imported model = models.get(file);
        if (model == null && !failures.containsKey(file)) {
            try {
                model = ReadErrors.within(place(file), () -> readAndCheck(file));
                models.put(file, model);
            } catch (MapException e) {
                failures.put(file, String.valueOf(e.getMessage()));
            }
        }
        if (model == null) {
            throw new UnresolvedException(String.valueOf(failures.get(file)));
        }
        return model;
    }

    /** Why what {@link #get} gave may not be what the model's import settings ask for. */
    public @Nullable String warning(Path file) {
        return importWarnings.get(file);
    }

    private Imported readAndCheck(Path file) throws IOException, MapException {
        Imported model = read(file);
        Document settings = project.importFile(file);
        if (settings == null) {
            importWarnings.put(file, NO_SETTINGS);
        } else if (model instanceof CachedScene cached && isOlder(cached.file(), settings.path())) {
            importWarnings.put(file, STALE);
        }
        return model;
    }

    /** The editor's import cache is seldom committed, so it is used only for models that cannot be imported here. */
    private Imported read(Path file) throws IOException, MapException {
        ImportSettings settings = ImportSettings.of(project, file);
        if (GLTF.contains(FileNames.extension(file)) && !settings.runsScript()) {
            return readGltf(file, settings);
        }
        Path cached = cachedScene(project, file);
        if (cached != null) {
            return new CachedScene(cached);
        }
        try {
            if (settings.runsScript()) {
                throw new MapException("an import script or an add-on imports it, which may add collision");
            }
            if (NodeSettings.generatesPhysics(settings)) {
                throw new MapException("its format is not read, and its import settings generate physics");
            }
            if (settings.usesTypeHints()) {
                ModelNames.checkNoHints(file);
            }
        } catch (MapException e) {
            throw new MapException(e.getMessage() + "; " + IMPORT_IT, e);
        }
        return model(new ModelNode("", ModelNode.SPATIAL), file, settings);
    }

    private Imported readGltf(Path file, ImportSettings settings) throws IOException, MapException {
        Tree tree = tree(file, settings, settings.namingVersion());
        if (tree.notFound() != null) {
            String start = "the import settings of " + settings.label() + " generate physics for "
                    + Messages.quote(tree.notFound());
            // A tool that writes an import file often leaves the version out, and means today's names.
            Tree newer = settings.statesNaming() ? tree : tree(file, settings, 2);
            tree = newer.notFound() == null ? newer : tree;
            tree.root().warning = start
                    + (tree.notFound() == null
                            ? ", which is solid here but may have another name in Godot; add gltf/naming_version=2 to them"
                            : ", which is not in the model; if it was renamed, turn on its physics again");
        }
        if (nodes(file).uses("KHR_physics_rigid_bodies")) {
            tree.root().warning = "a model has shapes of KHR_physics_rigid_bodies, which Godot reads only with"
                    + " an add-on, so they are left out; export them as OMI_physics_shape if they are solid";
        }
        Path cached = tree.decomposes() ? cachedScene(project, file) : null;
        return cached != null ? new CachedScene(cached) : model(tree.root(), file, settings);
    }

    private Tree tree(Path file, ImportSettings settings, int namingVersion) throws IOException, MapException {
        ModelNode root = new GltfTree(nodes(file), FileNames.stem(file), settings, namingVersion).build();
        scalePositions(root, settings.bakedScale());
        ImportHints hints = new ImportHints(settings);
        hints.applyBelow(root);
        NodeSettings nodeSettings = new NodeSettings(settings, hints);
        String notFound = nodeSettings.apply(root);
        return new Tree(root, notFound, nodeSettings.decomposes());
    }

    private ImportedModel model(ModelNode root, Path file, ImportSettings settings) {
        root.type = ImportSettings.type(settings.rootType(), root.type);
        root.transform.scale(settings.isBaked() ? 1 : settings.rootScale());
        return new ImportedModel(
                root, GLTF.contains(FileNames.extension(file)), settings.bakedScale(), mesh -> triangles(file, mesh));
    }

    private static void scalePositions(ModelNode part, double scale) {
        part.scalePosition(scale);
        part.children().forEach(child -> scalePositions(child, scale));
    }

    /**
     * Counts the source mesh against the limit, since its hull has few triangles but takes as long as the whole mesh.
     */
    private TriangleMesh triangles(Path file, int mesh) throws UnresolvedException {
        try {
            return ReadErrors.within(place(file), () -> {
                TriangleMesh read = nodes(file).triangles(mesh);
                triangles += read.triangleCount();
                TriangleMesh.checkCounts(0, triangles);
                return read;
            });
        } catch (MapException e) {
            throw new UnresolvedException(String.valueOf(e.getMessage()));
        }
    }

    private GltfNodes nodes(Path file) throws IOException, MapException {
        if (open == null || !open.path().equals(file)) {
            open = new OpenFile(file, GltfNodes.read(file));
        }
        return open.nodes();
    }

    private String place(Path file) {
        return "it instances " + Messages.quote(project.label(file));
    }

    /** The scene that the editor keeps of a model in {@code .godot/imported}. Null if there is none, or if the model has changed since. */
    private static @Nullable Path cachedScene(ProjectLoader project, Path model) throws IOException, MapException {
        Document file = project.importFile(model);
        String link = file == null ? "" : file.section("remap").value("path").text("");
        if (!link.endsWith(".scn")) {
            return null;
        }
        try {
            Path scene = project.locate(model, link, "");
            return project.text(sums(scene)).contains("source_md5=\"" + md5(model) + "\"") ? scene : null;
        } catch (UnresolvedException missing) {
            return null;
        }
    }

    /**
     * Compares file times, as the checksums do not cover the settings. An import writes the scene, then the settings,
     * and the checksums last.
     */
    private static boolean isOlder(Path scene, Path settings) throws IOException {
        return Files.getLastModifiedTime(sums(scene)).compareTo(Files.getLastModifiedTime(settings)) < 0;
    }

    private static Path sums(Path scene) {
        return scene.resolveSibling(FileNames.stem(scene) + ".md5");
    }

    private static String md5(Path file) throws IOException, MapException {
        try (InputStream in = LevelFiles.open(file, ModelNames.MAX_BYTES)) {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has MD5", e);
        }
    }
}
