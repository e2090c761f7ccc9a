package citadel.cook.godot.tree;

import citadel.cook.godot.file.FileLocation;
import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.Variants;
import citadel.cook.godot.model.ImportedModel;
import citadel.cook.godot.model.ModelNode;
import citadel.cook.io.Value;
import citadel.io.Messages;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** A node of the level, with every override applied. */
public final class SceneNode implements FileLocation {
    private static final Matrix4dc IDENTITY = new Matrix4d();

    final @Nullable SceneNode parent;
    final int depth;
    final List<SceneNode> children = new ArrayList<>();

    /** Godot keeps both of two siblings with one name, and a path reaches the first. */
    final Map<String, SceneNode> childrenByName = new HashMap<>();

    /** If it is the root of a scene or a model, the nodes which that made, by their {@code unique_id}. */
    @Nullable
    Map<Integer, SceneNode> owned;

    /** The headings that set its properties, from the innermost scene outwards. */
    final List<FileSection> layers = new ArrayList<>(1);

    /** The heading that made it, or that instances the model that it is part of. */
    final FileSection origin;

    final String name;
    String type = "Node3D";

    /** Its transform before any layer applies. */
    Matrix4dc imported = IDENTITY;

    /** What the importer made of it, if it is part of a model. */
    @Nullable
    ModelNode part;

    @Nullable
    String unresolved;

    /** Why the model that it instances may not be as Godot has it. */
    @Nullable
    String importWarning;

    /** The model that it is part of, or is looked for in. */
    @Nullable
    ImportedModel model;

    boolean missing;

    SceneNode(@Nullable SceneNode parent, String name, FileSection origin) {
        this.parent = parent;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.name = name;
        this.origin = origin;
    }

    public String name() {
        return name;
    }

    public String type() {
        return type;
    }

    /** Null for the level's root. */
    public @Nullable SceneNode parent() {
        return parent;
    }

    public List<SceneNode> children() {
        return Collections.unmodifiableList(children);
    }

    public @Nullable SceneNode child(String childName) {
        return childrenByName.get(childName);
    }

    /** The shape that Godot's importer gives it. */
    public @Nullable TriangleMesh importedShape() throws MapException {
        return model == null || part == null ? null : model.shape(part);
    }

    /** The class of {@link #importedShape}. */
    public String importedShapeType() {
        return part == null ? "" : part.shapeType();
    }

    /** The mesh that it shows as part of a model. */
    public @Nullable TriangleMesh importedMesh() throws MapException {
        return model == null || part == null ? null : model.mesh(part);
    }

    /** Why its collision may not be what the author of its model meant. */
    public List<String> importWarnings() {
        return Stream.of(importWarning, part == null ? null : part.warning())
                .filter(Objects::nonNull)
                .toList();
    }

    /** Why what it holds is not known, as for an instance of a missing scene. */
    public @Nullable String unresolved() {
        return unresolved;
    }

    /** Whether it is a stand-in for a parent that was not found, so that its position is unknown. */
    public boolean isMissing() {
        return missing;
    }

    /** Whether it may have meshes that are not in the tree. */
    public boolean hasUnknownMeshes() {
        return model != null && (missing || !model.isRead());
    }

    /** Whether it is in or under a model whose nodes only Godot knows. */
    public boolean isInUnreadModel() {
        return (model != null && !model.isRead()) || (parent != null && parent.isInUnreadModel());
    }

    /** Null if the property is absent or set to null. */
    public @Nullable Value get(String key) {
        FileSection layer = layerThatSets(key);
        return layer == null ? importedValue(key) : layer.get(key);
    }

    /** A property that may be absent, to be read with a fallback. */
    public Value value(String key) {
        FileSection layer = layerThatSets(key);
        Value value = layer == null ? importedValue(key) : layer.value(key);
        return value == null ? origin.absent(key) : value;
    }

    /** A property that is false by default. */
    public boolean flag(String key) throws MapException {
        Value value = get(key);
        return value != null && Variants.flag(value);
    }

    public Map<String, Value> properties() {
        Map<String, Value> properties = new LinkedHashMap<>();
        layers.forEach(layer -> properties.putAll(layer.properties()));
        return properties;
    }

    /** From the level's root, as Godot's Copy Node Path gives it. The root goes by its name. */
    public String path() {
        return parent == null || parent.parent == null ? name : parent.path() + "/" + name;
    }

    @Override
    public MapException error(String message) {
        return origin.error("node " + Messages.quote(path()) + ": " + message);
    }

    private @Nullable Value importedValue(String key) {
        return part == null ? null : part.properties().get(key);
    }

    private @Nullable FileSection layerThatSets(String key) {
        for (int i = layers.size() - 1; i >= 0; i--) {
            if (layers.get(i).properties().containsKey(key)) {
                return layers.get(i);
            }
        }
        return null;
    }
}
