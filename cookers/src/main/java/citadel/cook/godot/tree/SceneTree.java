package citadel.cook.godot.tree;

import citadel.cook.godot.file.Budget;
import citadel.cook.godot.file.Document;
import citadel.cook.godot.file.Project;
import citadel.cook.godot.file.Section;
import citadel.cook.godot.file.Unresolved;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.model.Model;
import citadel.cook.godot.model.ModelNode;
import citadel.cook.godot.model.Models;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.cook.io.Value;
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

    private final Project project;
    private final Models models;
    private final Set<Path> open = new HashSet<>();
    private final Map<Document, List<Heading>> headings = new HashMap<>();
    private final Budget nodes = new Budget(1_000_000, "nodes, counting every instance");
    private final Budget properties = new Budget(10_000_000, "node properties, counting every instance");
    private final Budget pathChars = new Budget(200_000_000, "characters in node paths, counting every instance");
    private final Budget moves = new Budget(2_000_000_000, "siblings that a node's index moves aside");

    public SceneTree(Project project) {
        this.project = project;
        this.models = new Models(project);
    }

    /** Builds the project's level, and returns its root. */
    public Node level() throws MapException {
        Document level = project.level();
        Section first = level.section("node");
        Node root = new Node(null, first.field("name"), first);
        fill(root, level);
        return root;
    }

    /**
     * Instances the PackedScene that a property refers to, as a tile map does with a scene tile. The new root has the
     * parent in its path, but is not among its children.
     */
    public Node instance(Node parent, Value reference) throws MapException {
        Path file = project.locate(Variants.target(reference));
        Node root = newNode(parent, LevelFiles.stem(file), parent.origin);
        instantiate(root, file);
        return root;
    }

    /** Makes {@code root} an instance of the scene. */
    private void fill(Node root, Document scene) throws MapException {
        if (!open.add(scene.path())) {
            throw root.error(Messages.quote(project.label(scene.path())) + " instances itself; break the cycle");
        }
        if (open.size() > MAX_NESTED_SCENES) {
            throw root.error("scenes are nested past the limit of " + MAX_NESTED_SCENES + "; make some of them local");
        }
        List<Heading> all = headings.get(scene);
        if (all == null) {
            all = Heading.allIn(scene);
            headings.put(scene, all);
        }
        define(root, all.get(0).section());
        // An inherited scene shares its root with its base, and so its ids.
        Map<Integer, Node> owned = root.owned == null ? new HashMap<>() : root.owned;
        root.owned = owned;
        List<Node> placed = new ArrayList<>(List.of(root));
        for (Heading heading : all.subList(1, all.size())) {
            Node parent = heading.parentNumber() >= 0 ? placed.get(heading.parentNumber()) : parent(root, heading);
            Node node = heading.isOverride() ? override(parent, heading) : create(parent, heading);
            if (!heading.isOverride() && heading.id() != Heading.NO_ID) {
                owned.put(heading.id(), node);
            }
            placed.add(node);
        }
        open.remove(scene.path());
    }

    /** Goes by the path, and by the ids if a node on the path was renamed or moved. */
    private Node parent(Node root, Heading heading) throws MapException {
        pathChars.spend(
                (long) heading.parentPath().length() + heading.parentIds().size(), heading.section());
        List<String> steps = List.of(heading.parentPath().split("/", MAX_DEPTH + 2));
        Node node = root;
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

    private Node create(Node parent, Heading heading) throws MapException {
        Node node = add(parent, heading.name(), heading.section());
        // The order of children decides the result of CSG.
        int last = parent.children.size() - 1;
        if (heading.index() >= 0 && heading.index() < last) {
            moves.spend(last - heading.index(), heading.section());
            parent.children.add(heading.index(), parent.children.remove(last));
        }
        define(node, heading.section());
        return node;
    }

    private Node override(Node parent, Heading heading) throws MapException {
        Node node = named(parent, heading.name());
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
    private static @Nullable Node withId(Node parent, int id) {
        for (Node at = parent; at != null; at = at.parent) {
            if (at.owned != null) {
                return at.owned.get(id);
            }
        }
        return null;
    }

    private static @Nullable Node named(Node parent, String name) {
        Node node = parent.child(name);
        return node == null || node.lost ? null : node;
    }

    /** A node that is not found gets a stand-in, which is only an error if something of the map depends on it. */
    private Node namedOrStandIn(Node parent, String name, Section heading) throws MapException {
        Node found = named(parent, name);
        Node node = found != null ? found : parent.child(name);
        if (node == null) {
            node = add(parent, name, heading);
            node.lost = true;
            node.model = parent.model;
        }
        return node;
    }

    private Node add(Node parent, String name, Section heading) throws MapException {
        Node node = newNode(parent, name, heading);
        parent.children.add(node);
        parent.childrenByName.putIfAbsent(name, node);
        return node;
    }

    private Node newNode(Node parent, String name, Section heading) throws MapException {
        nodes.spend(1, heading);
        if (parent.depth >= MAX_DEPTH || name.length() > MAX_NAME_CHARS) {
            throw heading.error("a node is past the limit of " + MAX_DEPTH + " levels, or of " + MAX_NAME_CHARS
                    + " characters in its name; move or rename it");
        }
        return new Node(parent, name, heading);
    }

    private void define(Node node, Section heading) throws MapException {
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
        } catch (Unresolved e) {
            node.unresolved = e.getMessage();
        }
        addLayer(node, heading);
    }

    private void addLayer(Node node, Section heading) throws MapException {
        properties.spend(1L + heading.properties().size(), heading);
        if (node.layers.size() == MAX_LAYERS) {
            throw heading.damaged("a node is set by more than the limit of " + MAX_LAYERS + " headings");
        }
        node.layers.add(heading);
    }

    private void instantiate(Node node, Path file) throws MapException {
        if (project.isResource(file)) {
            fill(node, project.read(file));
            return;
        }
        Models.Imported imported = models.get(file);
        node.importDoubt = models.doubt(file);
        if (imported instanceof Models.CachedScene cached) {
            fill(node, project.read(cached.file()));
        } else if (imported instanceof Model model) {
            node.owned = new HashMap<>();
            graft(node, model.root(), model);
        }
    }

    private void graft(Node node, ModelNode part, Model model) throws MapException {
        node.type = part.type();
        node.imported = part.transform();
        node.part = part;
        node.model = model;
        for (ModelNode child : part.children()) {
            graft(add(node, child.name(), node.origin), child, model);
        }
    }
}
