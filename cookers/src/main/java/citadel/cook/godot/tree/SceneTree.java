package citadel.cook.godot.tree;

import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.model.ImportedModel;
import citadel.cook.godot.model.ModelNode;
import citadel.cook.godot.model.Models;
import citadel.cook.io.Cache;
import citadel.cook.io.LimitedCount;
import citadel.cook.io.Value;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.MapException;
import com.fasterxml.jackson.core.io.NumberInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Instances a scene as Godot's SceneState does: each heading makes a node, or overrides one that an instance made. Not
 * thread-safe.
 */
public final class SceneTree {
    private static final int MAX_DEPTH = 256;
    private static final int MAX_NESTED_SCENES = 64;
    private static final int MAX_NAME_CHARS = 1000;

    /** A scene sets a node's properties once. Each read of a property goes through all that do. */
    private static final int MAX_LAYERS = 2 * MAX_NESTED_SCENES;

    private static final Pattern CHANGES_COLLISION = Pattern.compile(
            "transform|top_level|shape|disabled|collision_layer|process_mode|physics_material_override|metadata/citadel_.*");

    private final ProjectLoader project;
    private final Models models;
    private final Set<Path> open = new HashSet<>();
    private final Cache<Document, List<NodeHeader>> headers = new Cache<>();
    private final LimitedCount nodes = LimitedCount.of(1_000_000, "nodes, counting every instance");
    private final LimitedCount properties = LimitedCount.of(10_000_000, "node properties, counting every instance");
    private final LimitedCount pathChars =
            LimitedCount.of(200_000_000, "characters in node paths, counting every instance");
    private final LimitedCount moves = LimitedCount.of(2_000_000_000, "siblings that a node's index moves aside");

    public SceneTree(ProjectLoader project) {
        this.project = project;
        this.models = new Models(project);
    }

    /** Builds the project's level, and returns its root. */
    public SceneNode level() throws MapException {
        Document level = project.level();
        FileSection first = level.section("node");
        SceneNode root = new SceneNode(null, first.field("name"), first);
        fill(root, level);
        return root;
    }

    /**
     * Instances the PackedScene that a property refers to, as a tile map does with a scene tile. The new root has the
     * parent in its path, but is not among its children.
     */
    public SceneNode instance(SceneNode parent, Value reference) throws MapException {
        Path file = project.locate(Variants.target(reference));
        SceneNode root = newNode(parent, FileNames.stem(file), parent.origin);
        instantiate(root, file);
        return root;
    }

    /** Makes {@code root} an instance of the scene. */
    private void fill(SceneNode root, Document scene) throws MapException {
        if (!open.add(scene.path())) {
            throw root.error(Messages.quote(project.label(scene.path())) + " instances itself; break the cycle");
        }
        if (open.size() > MAX_NESTED_SCENES) {
            throw root.error("scenes are nested past the limit of " + MAX_NESTED_SCENES + "; make some of them local");
        }
        List<NodeHeader> all = headers.get(scene, () -> NodeHeader.allIn(scene));
        define(root, all.get(0).section());
        // An inherited scene shares its root with its base, and so its ids.
        Map<Integer, SceneNode> owned = root.owned == null ? new HashMap<>() : root.owned;
        root.owned = owned;
        List<SceneNode> placed = new ArrayList<>(List.of(root));
        for (NodeHeader header : all.subList(1, all.size())) {
            SceneNode parent = header.parentNumber() >= 0 ? placed.get(header.parentNumber()) : parent(root, header);
            SceneNode node = header.isOverride() ? override(parent, header) : create(parent, header);
            if (!header.isOverride() && header.id() != NodeHeader.NO_ID) {
                owned.put(header.id(), node);
            }
            placed.add(node);
        }
        open.remove(scene.path());
    }

    /** Goes by the path, and by the ids if a node on the path was renamed or moved. */
    private SceneNode parent(SceneNode root, NodeHeader header) throws MapException {
        pathChars.spend((long) header.parentPath().length() + header.parentIds().size(), header.section());
        List<String> steps = List.of(header.parentPath().split("/", MAX_DEPTH + 2));
        SceneNode node = root;
        for (String step : steps) {
            node = node == null || step.equals(".") ? node : named(node, step);
        }
        if (node == null && !header.parentIds().isEmpty()) {
            node = root;
            for (int id : header.parentIds()) {
                node = node == null || node.owned == null ? null : node.owned.get(id);
            }
        }
        if (node == null) {
            node = root;
            for (String step : steps) {
                node = step.equals(".") ? node : namedOrStandIn(node, step, header.section());
            }
        }
        return node;
    }

    private SceneNode create(SceneNode parent, NodeHeader header) throws MapException {
        SceneNode node = add(parent, header.name(), header.section());
        // The order of children decides the result of CSG.
        int last = parent.children.size() - 1;
        if (header.index() >= 0 && header.index() < last) {
            moves.spend(last - header.index(), header.section());
            parent.children.add(header.index(), parent.children.remove(last));
        }
        define(node, header.section());
        return node;
    }

    private SceneNode override(SceneNode parent, NodeHeader header) throws MapException {
        SceneNode node = named(parent, header.name());
        if (node == null) {
            node = withId(parent, header.id());
        }
        if (node == null) {
            node = namedOrStandIn(parent, header.name(), header.section());
        }
        addLayer(node, header.section());
        if (node.missing
                && node.model != null
                && node.model.hasCollision()
                && header.section().properties().keySet().stream().anyMatch(CHANGES_COLLISION.asMatchPredicate())) {
            node.unresolved = "it changes a part of a model with collision, and which part is not clear";
        }
        return node;
    }

    /** Godot looks for the id among the nodes of the nearest instance. */
    private static @Nullable SceneNode withId(SceneNode parent, int id) {
        for (SceneNode at = parent; at != null; at = at.parent) {
            if (at.owned != null) {
                return at.owned.get(id);
            }
        }
        return null;
    }

    private static @Nullable SceneNode named(SceneNode parent, String name) {
        SceneNode node = parent.child(name);
        return node == null || node.missing ? null : node;
    }

    /** A node that is not found gets a stand-in, which is only an error if something of the map depends on it. */
    private SceneNode namedOrStandIn(SceneNode parent, String name, FileSection header) throws MapException {
        SceneNode found = named(parent, name);
        SceneNode node = found != null ? found : parent.child(name);
        if (node == null) {
            node = add(parent, name, header);
            node.missing = true;
            node.model = parent.model;
        }
        return node;
    }

    private SceneNode add(SceneNode parent, String name, FileSection header) throws MapException {
        SceneNode node = newNode(parent, name, header);
        parent.children.add(node);
        parent.childrenByName.putIfAbsent(name, node);
        return node;
    }

    private SceneNode newNode(SceneNode parent, String name, FileSection header) throws MapException {
        nodes.spend(1, header);
        if (parent.depth >= MAX_DEPTH || name.length() > MAX_NAME_CHARS) {
            throw header.error("a node is past the limit of " + MAX_DEPTH + " levels, or of " + MAX_NAME_CHARS
                    + " characters in its name; move or rename it");
        }
        return new SceneNode(parent, name, header);
    }

    private void define(SceneNode node, FileSection header) throws MapException {
        Value instance = header.fields().get("instance");
        String placeholder = header.field("instance_placeholder");
        try {
            if (instance != null) {
                instantiate(node, project.locate(Variants.target(instance)));
            } else if (!placeholder.isEmpty()) {
                instantiate(node, project.locate(header.file().path(), placeholder, ""));
            } else if (header.type().isEmpty()) {
                throw header.error("a node has neither a type nor an instance; save the scene again in Godot 4");
            } else {
                node.type = header.type();
            }
        } catch (UnresolvedException e) {
            node.unresolved = e.getMessage();
        }
        addLayer(node, header);
    }

    private void addLayer(SceneNode node, FileSection header) throws MapException {
        properties.spend(1L + header.properties().size(), header);
        if (node.layers.size() == MAX_LAYERS) {
            throw header.damaged("a node is set by more than the limit of " + MAX_LAYERS + " headings");
        }
        node.layers.add(header);
    }

    private void instantiate(SceneNode node, Path file) throws MapException {
        if (project.isResource(file)) {
            fill(node, project.read(file));
            return;
        }
        Models.Imported imported = models.get(file);
        node.importWarning = models.warning(file);
        if (imported instanceof Models.CachedScene cached) {
            fill(node, project.read(cached.file()));
        } else if (imported instanceof ImportedModel model) {
            node.owned = new HashMap<>();
            addModelNodes(node, model.root(), model);
        }
    }

    private void addModelNodes(SceneNode node, ModelNode part, ImportedModel model) throws MapException {
        node.type = part.type();
        node.imported = part.transform();
        node.part = part;
        node.model = model;
        for (ModelNode child : part.children()) {
            addModelNodes(add(node, child.name(), node.origin), child, model);
        }
    }

    /**
     * Where a {@code [node]} section puts its node. It is read once for all the instances of a scene.
     *
     * @param parentNumber in a binary scene, the earlier heading of the parent; else -1, and the path counts
     * @param parentIds for each instance on the way to the parent, and then for the parent, its {@code unique_id}
     * @param index its place among its siblings, or -1 for the last
     * @param isOverride whether it only changes a node that an instance made
     */
    private record NodeHeader(
            FileSection section,
            String name,
            int parentNumber,
            String parentPath,
            List<Integer> parentIds,
            int id,
            int index,
            boolean isOverride) {
        static final int NO_ID = 0;

        /** The headers of all nodes of a scene, starting with the root's. */
        static List<NodeHeader> allIn(Document scene) throws MapException {
            FileSection first = scene.section("node");
            if (first.fields().containsKey("parent")) {
                throw first.error("the first node has a parent, so the scene has no root; save it again in Godot 4");
            }
            List<NodeHeader> all = new ArrayList<>();
            for (FileSection section : scene.sections()) {
                if (section.tag().equals("node")) {
                    all.add(of(section, all.size()));
                }
            }
            return all;
        }

        private static NodeHeader of(FileSection section, int number) throws MapException {
            Value parent = field(section, "parent");
            if (number > 0
                    && (section.field("name").isEmpty() || parent.asText().isEmpty())) {
                throw section.error("a node has no name or no parent; save the scene again in Godot 4");
            }
            boolean isNumbered = parent.content() instanceof Number;
            return new NodeHeader(
                    section,
                    section.field("name"),
                    isNumbered ? parent.integer(0, number - 1) : -1,
                    isNumbered ? "" : parent.text(""),
                    Arrays.stream(Variants.ints(field(section, "parent_id_path")))
                            .boxed()
                            .toList(),
                    (int) field(section, "unique_id").number(NO_ID),
                    // A text file has it in quotes.
                    NumberInput.parseAsInt(field(section, "index").asText(), -1),
                    Stream.of("type", "instance", "instance_placeholder").noneMatch(section.fields()::containsKey));
        }

        private static Value field(FileSection section, String key) {
            return section.fields().getOrDefault(key, section.absent(key));
        }
    }
}
