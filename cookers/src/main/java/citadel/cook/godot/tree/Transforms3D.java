package citadel.cook.godot.tree;

import citadel.cook.godot.file.FileSection;
import citadel.cook.godot.file.UnresolvedException;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Works out a node's transform. The editor writes {@code transform}; tools that write scenes also use its parts. */
public final class Transforms3D {
    /** The descendants of Node3D whose names do not say so. */
    private static final Set<String> ALSO_SPATIAL = Set.of(
            "GridMap",
            "Decal",
            "FogVolume",
            "ReflectionProbe",
            "VoxelGI",
            "LightmapGI",
            "LightmapProbe",
            "RootMotionView");

    private static final List<String> EULER_ORDERS = List.of("XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX");
    private static final int DEFAULT_ORDER = 2;

    /** The basis is {@code turn} times {@code scale}, and {@code turn} keeps any shear. */
    private final Matrix3d turn = new Matrix3d();

    private final Vector3d scale = new Vector3d();
    private final Vector3d position = new Vector3d();

    private Transforms3D() {}

    /** Whether it is a Node3D. Any other node has no place, and its children start again from the world's origin. */
    public static boolean isSpatial(SceneNode node) {
        // An instance of a missing scene has no known class, and may be a 2D node.
        if (node.unresolved() != null
                && Stream.of("position", "scale", "rotation")
                        .map(node::value)
                        .anyMatch(value -> value.isPresent() && !value.tag().equals("Vector3"))) {
            return false;
        }
        Value transform = node.get("transform");
        return (node.type.contains("3D") && !node.type.equals("NavigationAgent3D"))
                || ALSO_SPATIAL.contains(node.type)
                || (transform != null && transform.tag().equals("Transform3D"));
    }

    /** Whether it moves when its parent does. */
    public static boolean followsParent(SceneNode node) throws MapException {
        return isSpatial(node) && !node.flag("top_level");
    }

    /** From the world transform of its parent. Null below a parent that was not found. */
    public static @Nullable Matrix4d world(SceneNode node, @Nullable Matrix4d parent) throws MapException {
        if (parent == null || node.isMissing()) {
            return null;
        }
        Matrix4d local = isSpatial(node) ? local(node) : new Matrix4d();
        return followsParent(node) ? new Matrix4d(parent).mul(local) : local;
    }

    public static Matrix4d known(@Nullable Matrix4d world) throws UnresolvedException {
        if (world == null) {
            throw unknown();
        }
        return world;
    }

    public static UnresolvedException unknown() {
        return new UnresolvedException("a node above it is not in the instanced scene, so its place is unknown");
    }

    /** Reads a Transform3D. */
    public static Matrix4d transform(Value value) throws MapException {
        float[] numbers = Variants.vector(value, "Transform3D", 12);
        return new Matrix4d(fromRows(numbers)).setTranslation(numbers[9], numbers[10], numbers[11]);
    }

    /** The transform of a spatial node in its parent. */
    public static Matrix4d local(SceneNode node) throws MapException {
        Transforms3D placement = new Transforms3D();
        placement.set(node.imported);
        for (FileSection layer : node.layers) {
            for (Map.Entry<String, Value> property : layer.properties().entrySet()) {
                placement.apply(node, property.getKey(), property.getValue());
            }
        }
        return new Matrix4d(placement.turn).scale(placement.scale).setTranslation(placement.position);
    }

    private void apply(SceneNode node, String key, Value value) throws MapException {
        switch (key) {
            case "transform" -> set(transform(value));
            case "basis" -> setBasis(fromRows(Variants.vector(value, "Basis", 9)));
            case "position" -> position.set(Variants.vector(value, "Vector3", 3));
            case "scale" -> scale.set(Variants.vector(value, "Vector3", 3));
            case "rotation" -> setEuler(node, value, 1);
            case "rotation_degrees" -> setEuler(node, value, Math.PI / 180);
            case "quaternion" -> {
                float[] parts = Variants.vector(value, "Quaternion", 4);
                turn.rotation(new Quaterniond(parts[0], parts[1], parts[2], parts[3]).normalize());
            }
            case "global_transform", "global_position", "global_basis", "global_rotation", "global_rotation_degrees" ->
                throw value.error("is not a property that scenes store; save the scene again in Godot 4");
            default -> {}
        }
    }

    private static Matrix3d fromRows(float[] rows) {
        return new Matrix3d().set(rows).transpose();
    }

    private void set(Matrix4dc transform) {
        setBasis(transform.get3x3(new Matrix3d()));
        transform.getTranslation(position);
    }

    /** Godot takes a mirror for a negative scale on all three axes. */
    private void setBasis(Matrix3d basis) {
        basis.getScale(scale).mul(basis.determinant() < 0 ? -1 : 1);
        turn.set(basis).scale(inverse(scale.x), inverse(scale.y), inverse(scale.z));
    }

    private static double inverse(double factor) {
        return factor == 0 ? 0 : 1 / factor;
    }

    private void setEuler(SceneNode node, Value value, double toRadians) throws MapException {
        Value order = node.get("rotation_order");
        int index = order == null ? DEFAULT_ORDER : (int) order.number();
        if (index < 0 || index >= EULER_ORDERS.size()) {
            throw node.error("its rotation_order is not from 0 to 5; correct it");
        }
        float[] angles = Variants.vector(value, "Vector3", 3);
        turn.identity();
        for (int i = 0; i < 3; i++) {
            int axis = EULER_ORDERS.get(index).charAt(i) - 'X';
            turn.rotate(angles[axis] * toRadians, new Vector3d().setComponent(axis, 1));
        }
    }
}
