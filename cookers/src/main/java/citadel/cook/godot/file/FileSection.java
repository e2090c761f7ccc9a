package citadel.cook.godot.file;

import static java.util.Map.entry;

import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A heading such as {@code [node name="Wall"]}, with the properties under it. A property is always the same
 * {@link Value} object, so it can be the key of a cache.
 */
public final class FileSection implements FileLocation {
    // The names from Godot 3 that Godot 4 still accepts, for the classes that can affect collision or placement.
    private static final Set<String> GAINED_3D = Set.of(("Area BoneAttachment BoxShape Camera CapsuleShape"
                    + " CollisionPolygon CollisionShape ConcavePolygonShape ConvexPolygonShape CPUParticles CSGBox"
                    + " CSGCombiner CSGCylinder CSGMesh CSGPolygon CSGSphere CSGTorus CylinderShape DirectionalLight"
                    + " HeightMapShape MeshInstance MultiMeshInstance OmniLight Path PathFollow PhysicalBone RayCast"
                    + " RemoteTransform RigidBody Skeleton SoftBody SphereShape SpotLight SpringArm StaticBody"
                    + " VehicleBody VehicleWheel")
            .split(" ", -1));

    private static final Map<String, String> RENAMED = Map.ofEntries(
            entry("AnimatedSprite", "AnimatedSprite2D"),
            entry("CubeMesh", "BoxMesh"),
            entry("GIProbe", "VoxelGI"),
            entry("KinematicBody", "CharacterBody3D"),
            entry("KinematicBody2D", "CharacterBody2D"),
            entry("LineShape2D", "WorldBoundaryShape2D"),
            entry("NavigationMeshInstance", "NavigationRegion3D"),
            entry("NavigationPolygonInstance", "NavigationRegion2D"),
            entry("Particles", "GPUParticles3D"),
            entry("PlaneShape", "WorldBoundaryShape3D"),
            entry("Position2D", "Marker2D"),
            entry("Position3D", "Marker3D"),
            entry("RayShape", "SeparationRayShape3D"),
            entry("RayShape2D", "SeparationRayShape2D"),
            entry("RigidDynamicBody2D", "RigidBody2D"),
            entry("RigidDynamicBody3D", "RigidBody3D"),
            entry("RoomGroup", "Node3D"),
            entry("SoftDynamicBody3D", "SoftBody3D"),
            entry("Spatial", "Node3D"),
            entry("Sprite", "Sprite2D"),
            entry("Viewport", "SubViewport"));

    private final Document file;
    private final Value.Source source;
    private final int line;
    private final String tag;
    private final Map<String, Value> fields = new HashMap<>();
    private final Map<String, Value> properties = new LinkedHashMap<>();

    /** The line is 0 in a binary file, where the source names the section. */
    FileSection(Document file, Value.Source source, int line, String tag) {
        this.file = file;
        this.source = source;
        this.line = line;
        this.tag = tag;
    }

    public Document file() {
        return file;
    }

    public String tag() {
        return tag;
    }

    public Map<String, Value> fields() {
        return fields;
    }

    /** In the file's order. */
    public Map<String, Value> properties() {
        return properties;
    }

    /** The text of a field of the heading; empty if it is absent. */
    public String field(String key) throws MapException {
        Value value = fields.get(key);
        return value == null ? "" : value.text();
    }

    /** The class of a node or a resource, by its name in Godot 4. */
    public String type() throws MapException {
        // The class of a file's own resource stands in the file's first heading.
        return newName((tag.equals("resource") ? file.sections().get(0) : this).field("type"));
    }

    /** Null if the property is absent or set to null. */
    public @Nullable Value get(String key) {
        Value value = properties.get(key);
        return value == null || !value.isPresent() ? null : value;
    }

    /** A property that may be absent, to be read with a fallback. */
    public Value value(String key) {
        Value value = properties.get(key);
        return value != null ? value : absent(key);
    }

    /** What a property reads as if it is not set. */
    public Value absent(String key) {
        return wrap(file.quoted(key), null, line);
    }

    @Override
    public MapException error(String message) {
        return wrap("", null, line).problem(message);
    }

    void putField(String key, @Nullable Object tree) throws MapException {
        file.limits().entries.spend(1, this);
        fields.put(key, wrap(file.quoted(key), tree, line));
    }

    void putProperty(String key, @Nullable Object tree, int ownLine) throws MapException {
        file.limits().entries.spend(1, this);
        properties.put(key, wrap(file.quoted(key), tree, ownLine));
    }

    private Value wrap(String label, @Nullable Object tree, int ownLine) {
        Value.Node located = tree instanceof Value.Node tagged
                ? new Value.Node(tagged.content(), tagged.tag(), ownLine, 0)
                : new Value.Node(tree, "", ownLine, 0);
        return Value.of(located, source).called(label);
    }

    private static String newName(String name) {
        return GAINED_3D.contains(name) ? name + "3D" : RENAMED.getOrDefault(name, name);
    }
}
