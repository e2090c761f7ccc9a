package citadel.cook.godot.tree;

import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.LimitedCount;
import citadel.cook.godot.file.ProjectLoader;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.model.ImportedModel;
import citadel.cook.godot.model.ModelNode;
import citadel.cook.godot.model.Models;
import citadel.cook.io.Cache;
import citadel.cook.io.Value;
import citadel.io.FileNames;
import citadel.io.Messages;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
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
    private final Cache<Document, List<NodeHeader>> headings = new Cache<>();
    private final LimitedCount nodes = new LimitedCount(1_000_000, "nodes, counting every instance");
    private final LimitedCount properties = new LimitedCount(10_000_000, "node properties, counting every instance");
    private final LimitedCount pathChars =
            new LimitedCount(200_000_000, "characters in node paths, counting every instance");
    private final LimitedCount moves = new LimitedCount(2_000_000_000, "siblings that a node's index moves aside");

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
        List<NodeHeader> all = headings.get(scene, () -> NodeHeader.allIn(scene));
        define(root, all.get(0).section());
        // An inherited scene shares its root with its base, and so its ids.
        Map<Integer, SceneNode> owned = root.owned == null ? new HashMap<>() : root.owned;
        root.owned = owned;
        List<SceneNode> placed = new ArrayList<>(List.of(root));
        for (NodeHeader heading : all.subList(1, all.size())) {
            SceneNode parent = heading.parentNumber() >= 0 ? placed.get(heading.parentNumber()) : parent(root, heading);
            SceneNode node = heading.isOverride() ? override(parent, heading) : create(parent, heading);
            if (!heading.isOverride() && heading.id() != NodeHeader.NO_ID) {
                owned.put(heading.id(), node);
            }
            placed.add(node);
        }
        open.remove(scene.path());
    }

    /** Goes by the path, and by the ids if a node on the path was renamed or moved. */
    private SceneNode parent(SceneNode root, NodeHeader heading) throws MapException {
        pathChars.spend(
                (long) heading.parentPath().length() + heading.parentIds().size(), heading.section());
        List<String> steps = List.of(heading.parentPath().split("/", MAX_DEPTH + 2));
        SceneNode node = root;
        for (String step : steps) {
            node = node == null || step.equals(".") ? node : named(node, step);
        }
        if (node == null && !heading.parentIds().isEmpty()) {
            node = root;
            for (int id : heading.parentIds()) {
                node = node == null || node.owned == null ? null : node.owned.get(id);
            }
        }
        if (node == null) {
            node = root;
            for (String step : steps) {
                node = step.equals(".") ? node : namedOrStandIn(node, step, heading.section());
            }
        }
        return node;
    }

    private SceneNode create(SceneNode parent, NodeHeader heading) throws MapException {
        SceneNode node = add(parent, heading.name(), heading.section());
        // The order of children decides the result of CSG.
        int last = parent.children.size() - 1;
        if (heading.index() >= 0 && heading.index() < last) {
            moves.spend(last - heading.index(), heading.section());
            parent.children.add(heading.index(), parent.children.remove(last));
        }
        define(node, heading.section());
        return node;
    }

    private SceneNode override(SceneNode parent, NodeHeader heading) throws MapException {
        SceneNode node = named(parent, heading.name());
        if (node == null) {
            node = withId(parent, heading.id());
        }
        if (node == null) {
            node = namedOrStandIn(parent, heading.name(), heading.section());
        }
        addLayer(node, heading.section());
        if (node.lost
                && node.model != null
                && node.model.hasCollision()
                && heading.section().properties().keySet().stream().anyMatch(CHANGES_COLLISION.asMatchPredicate())) {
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
        return node == null || node.lost ? null : node;
    }

    /** A node that is not found gets a stand-in, which is only an error if something of the map depends on it. */
    private SceneNode namedOrStandIn(SceneNode parent, String name, FileSection heading) throws MapException {
        SceneNode found = named(parent, name);
        SceneNode node = found != null ? found : parent.child(name);
        if (node == null) {
            node = add(parent, name, heading);
            node.lost = true;
            node.model = parent.model;
        }
        return node;
    }

    private SceneNode add(SceneNode parent, String name, FileSection heading) throws MapException {
        SceneNode node = newNode(parent, name, heading);
        parent.children.add(node);
        parent.childrenByName.putIfAbsent(name, node);
        return node;
    }

    private SceneNode newNode(SceneNode parent, String name, FileSection heading) throws MapException {
        nodes.spend(1, heading);
        if (parent.depth >= MAX_DEPTH || name.length() > MAX_NAME_CHARS) {
            throw heading.error("a node is past the limit of " + MAX_DEPTH + " levels, or of " + MAX_NAME_CHARS
                    + " characters in its name; move or rename it");
        }
        return new SceneNode(parent, name, heading);
    }

    private void define(SceneNode node, FileSection heading) throws MapException {
        Value instance = heading.fields().get("instance");
        String placeholder = heading.field("instance_placeholder");
        try {
            if (instance != null) {
                instantiate(node, project.locate(Variants.target(instance)));
            } else if (!placeholder.isEmpty()) {
                instantiate(node, project.locate(heading.file().path(), placeholder, ""));
            } else if (heading.type().isEmpty()) {
                throw heading.error("a node has neither a type nor an instance; save the scene again in Godot 4");
            } else {
                node.type = heading.type();
            }
        } catch (UnresolvedException e) {
            node.unresolved = e.getMessage();
        }
        addLayer(node, heading);
    }

    private void addLayer(SceneNode node, FileSection heading) throws MapException {
        properties.spend(1L + heading.properties().size(), heading);
        if (node.layers.size() == MAX_LAYERS) {
            throw heading.damaged("a node is set by more than the limit of " + MAX_LAYERS + " headings");
        }
        node.layers.add(heading);
    }

    private void instantiate(SceneNode node, Path file) throws MapException {
        if (project.isResource(file)) {
            fill(node, project.read(file));
            return;
        }
        Models.Imported imported = models.get(file);
        node.importDoubt = models.doubt(file);
        if (imported instanceof Models.CachedScene cached) {
            fill(node, project.read(cached.file()));
        } else if (imported instanceof ImportedModel model) {
            node.owned = new HashMap<>();
            graft(node, model.root(), model);
        }
    }

    private void graft(SceneNode node, ModelNode part, ImportedModel model) throws MapException {
        node.type = part.type();
        node.imported = part.transform();
        node.part = part;
        node.model = model;
        for (ModelNode child : part.children()) {
            graft(add(node, child.name(), node.origin), child, model);
        }
    }
}
