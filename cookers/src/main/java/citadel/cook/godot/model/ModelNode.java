package citadel.cook.godot.model;

import citadel.cook.gltf.PhysicsShape;
import citadel.cook.io.Value;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/** A node of an imported model. Each step of the import changes the tree, and siblings are named as Godot's are. */
public final class ModelNode {
    static final String SPATIAL = "Node3D";
    static final String STATIC_BODY = "StaticBody3D";
    static final String RIGID_BODY = "RigidBody3D";
    static final String AREA = "Area3D";
    static final String SHAPE = "CollisionShape3D";
    static final int NO_MESH = -1;

    /** Past this many tries at a free number, a node gets a name that no path finds. */
    private static final int MAX_TRIES = 100;

    final Matrix4d transform = new Matrix4d();
    String type;
    int mesh = NO_MESH;
    String meshName = "";
    Map<String, Value> properties = Map.of();

    @Nullable
    PhysicsShape shape;

    @Nullable
    String warning;

    private final Set<ModelNode> children = new LinkedHashSet<>();
    private final Set<String> childNames = new HashSet<>();
    private @Nullable ModelNode parent;
    private String name;
    private int unnamedChildren;

    ModelNode(String name, String type) {
        this.name = name;
        this.type = type;
    }

    static ModelNode ofShape(String name, PhysicsShape shape) {
        ModelNode part = new ModelNode(name, SHAPE);
        part.shape = shape;
        return part;
    }

    public String name() {
        return name;
    }

    public String type() {
        return type;
    }

    /** In its parent. */
    public Matrix4dc transform() {
        return transform;
    }

    /** Those that the import settings give it, under the names that a scene would use. */
    public Map<String, Value> properties() {
        return properties;
    }

    /** A warning for a level that uses this node. */
    public @Nullable String warning() {
        return warning;
    }

    /** The class of its shape; empty if it has none. */
    public String shapeType() {
        if (shape == null) {
            return "";
        }
        return switch (shape.kind()) {
            case BOX -> "BoxShape3D";
            case SPHERE -> "SphereShape3D";
            case CAPSULE -> "CapsuleShape3D";
            case CYLINDER -> "CylinderShape3D";
            case CONVEX -> "ConvexPolygonShape3D";
            case TRIMESH -> "ConcavePolygonShape3D";
        };
    }

    /** A copy, so that a step may add and remove children while it walks them. */
    public List<ModelNode> children() {
        return List.copyOf(children);
    }

    boolean hasMesh() {
        return mesh != NO_MESH;
    }

    void scalePosition(double scale) {
        transform.setTranslation(transform.m30() * scale, transform.m31() * scale, transform.m32() * scale);
    }

    /** Whether it or a node below it is a static body or a shape. */
    boolean hasCollision() {
        return shape != null || type.equals(STATIC_BODY) || children.stream().anyMatch(ModelNode::hasCollision);
    }

    /** Returns the child, whose name counts up if a sibling has it. */
    ModelNode add(ModelNode child) {
        String free = child.name;
        for (int i = 0; i < MAX_TRIES && childNames.contains(free); i++) {
            free = next(free);
        }
        child.parent = this;
        child.take(free);
        children.add(child);
        return child;
    }

    void remove() {
        if (parent != null) {
            parent.children.remove(this);
            parent.childNames.remove(name);
        }
    }

    /** Keeps its name if the new one is empty or a sibling has it. */
    void renameIfFree(String wanted) {
        if (parent != null && !wanted.isEmpty() && !parent.childNames.contains(wanted)) {
            parent.childNames.remove(name);
            take(wanted);
        }
    }

    /** Becomes a node with no mesh, in the same place and with the same children. */
    void replaceBy(String newType, String wanted) {
        type = newType;
        mesh = NO_MESH;
        if (parent != null) {
            parent.childNames.remove(name);
            take(wanted);
        }
    }

    /** Where a name is taken, Godot makes one up from a counter of the editor's, which cannot be known. */
    private void take(String wanted) {
        if (parent != null) {
            boolean isFree = !wanted.isEmpty() && !parent.childNames.contains(wanted);
            name = isFree ? wanted : "@" + (wanted.isEmpty() ? type : wanted) + "@" + ++parent.unnamedChildren;
            parent.childNames.add(name);
        }
    }

    /** Wall becomes Wall2, and Wall_009 becomes Wall_010. */
    private static String next(String name) {
        int start = name.length();
        while (start > 0 && name.charAt(start - 1) >= '0' && name.charAt(start - 1) <= '9') {
            start--;
        }
        String digits = name.substring(start);
        String number = digits.isEmpty()
                ? "2"
                : new BigInteger(digits).add(BigInteger.ONE).toString();
        return name.substring(0, start) + "0".repeat(Math.max(0, digits.length() - number.length())) + number;
    }
}
