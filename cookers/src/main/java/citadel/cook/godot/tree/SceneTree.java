package citadel.cook.godot.tree;

import citadel.cook.godot.text.Budget;
import citadel.cook.godot.text.Document;
import citadel.cook.godot.text.Project;
import citadel.cook.godot.text.Section;
import citadel.cook.godot.text.Unresolved;
import citadel.cook.godot.text.Value;
import citadel.cook.io.LevelFiles;
import citadel.cook.io.Messages;
import citadel.map.MapException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Instances a scene as Godot's SceneState does: each heading makes a node, or overrides one that an instance made. */
public final class SceneTree {
    private static final int MAX_DEPTH = 256;
    private static final int MAX_NESTED_SCENES = 64;
    private static final int MAX_NAME_CHARS = 1000;

    private static final Pattern CHANGES_COLLISION =
            Pattern.compile("transform|top_level|shape|disabled|physics_material_override|metadata/citadel_.*");

    private final Project project;
    private final Models models;
    private final Set<Path> open = new HashSet<>();
    private final Map<Document, List<Section>> headings = new HashMap<>();
    private final Budget nodes = new Budget(1_000_000, "nodes, counting every instance");
    private final Budget properties = new Budget(10_000_000, "node properties, counting every instance");
    private final Budget pathChars = new Budget(200_000_000, "characters in node paths, counting every instance");

    private SceneTree(Project project) {
        this.project = project;
        this.models = new Models(project);
    }

    /** Returns the root of the project's level. */
    public static Node build(Project project) throws MapException {
        Document level = project.level();
        Section first = level.section("node");
        Node root = new Node(null, first.field("name"), first);
        new SceneTree(project).fill(root, level);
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
        List<Section> sections = headings.get(scene);
        if (sections == null) {
            Section first = scene.section("node");
            if (first.fields().containsKey("parent")) {
                throw first.error("the first node has a parent, so the scene has no root; save it again in Godot 4");
            }
            sections = scene.sections().stream()
                    .filter(section -> section.tag().equals("node"))
                    .toList();
            headings.put(scene, sections);
        }
        define(root, sections.get(0));
        for (Section heading : sections.subList(1, sections.size())) {
            place(root, heading);
        }
        open.remove(scene.path());
    }

    private void place(Node root, Section heading) throws MapException {
        String name = heading.field("name");
        String path = heading.field("parent");
        if (name.isEmpty() || path.isEmpty()) {
            throw heading.error("a node has no name or no parent; save the scene again in Godot 4");
        }
        pathChars.spend(path.length(), heading);
        Node parent = root;
        for (String step : path.split("/", MAX_DEPTH + 2)) {
            parent = step.equals(".") ? parent : existing(parent, step, heading);
        }
        Map<String, Value> fields = heading.fields();
        if (fields.containsKey("type")
                || fields.containsKey("instance")
                || fields.containsKey("instance_placeholder")) {
            define(add(parent, name, heading), heading);
            return;
        }
        Node node = existing(parent, name, heading);
        addLayer(node, heading);
        if (node.lost
                && node.model != null
                && node.model.isSolid()
                && heading.properties().keySet().stream().anyMatch(CHANGES_COLLISION.asMatchPredicate())) {
            node.unresolved = "it changes a part of a model with collision, and which part is not clear";
        }
    }

    /** A node that is not found gets a stand-in, which is only an error if something of the map depends on it. */
    private Node existing(Node parent, String name, Section heading) throws MapException {
        Node node = parent.children.get(name);
        // Godot's first way of naming imported nodes adds a 2 to the one that is named as the model is.
        if (node == null && parent.model != null && name.equals(parent.model.name() + "2")) {
            node = parent.children.get(parent.model.name());
        }
        if (node == null) {
            node = add(parent, name, heading);
            node.lost = true;
            node.model = parent.model;
        }
        return node;
    }

    private Node add(Node parent, String name, Section heading) throws MapException {
        nodes.spend(1, heading);
        if (parent.depth >= MAX_DEPTH || name.length() > MAX_NAME_CHARS) {
            throw heading.error("a node is past the limit of " + MAX_DEPTH + " levels, or of " + MAX_NAME_CHARS
                    + " characters in its name; move or rename it");
        }
        Node node = new Node(parent, name, heading);
        // Godot keeps both of two siblings with one name. No name has a slash, so no path reaches the second.
        parent.children.put(parent.children.containsKey(name) ? "/" + parent.children.size() : name, node);
        return node;
    }

    private void define(Node node, Section heading) throws MapException {
        Value instance = heading.fields().get("instance");
        String placeholder = heading.field("instance_placeholder");
        try {
            if (instance != null) {
                instantiate(node, project.locate(instance.target()));
            } else if (!placeholder.isEmpty()) {
                instantiate(node, project.locate(heading.file().path(), placeholder, ""));
            } else if (heading.field("type").isEmpty()) {
                throw heading.error("a node has neither a type nor an instance; save the scene again in Godot 4");
            } else {
                node.type = heading.field("type");
            }
        } catch (Unresolved e) {
            node.unresolved = e.getMessage();
        }
        addLayer(node, heading);
    }

    private void addLayer(Node node, Section heading) throws MapException {
        properties.spend(1L + heading.properties().size(), heading);
        node.layers.add(heading);
    }

    private void instantiate(Node node, Path file) throws MapException {
        switch (LevelFiles.extension(file)) {
            case "tscn", "escn" -> fill(node, project.read(file, "gd_scene"));
            case "glb", "gltf" -> {
                Models.Model model = models.get(file);
                graft(node, model.root(), model);
            }
            default ->
                throw new Unresolved("it instances " + Messages.quote(project.label(file))
                        + ", which may hold collision, and only .tscn, .glb and .gltf are read");
        }
    }

    private void graft(Node node, Models.Part part, Models.Model model) throws MapException {
        node.type = part.type();
        node.imported = part.transform();
        node.importedShape = part.shape();
        node.model = model;
        for (Models.Part child : part.children()) {
            graft(add(node, child.name(), node.origin), child, model);
        }
    }
}
