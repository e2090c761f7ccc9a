package citadel.cook.godot.model;

import citadel.cook.gltf.PhysicsShape;
import citadel.cook.gltf.PhysicsShape.Kind;
import citadel.cook.godot.file.Variants;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Applies what the Advanced Import Settings say about single nodes, such as to generate physics. */
final class NodeSettings {
    private static final String PREFIX = "PATH:";
    private static final String PHYSICS = "generate/physics";
    private static final String SKIP = "import/skip_import";

    private static final int STATIC = 0;
    private static final int DYNAMIC = 1;
    private static final int AREA = 2;

    private static final int DECOMPOSE = 0;
    private static final int CONVEX = 1;
    private static final int BOX = 3;
    private static final int SPHERE = 4;
    private static final int CYLINDER = 5;
    private static final int CAPSULE = 6;
    private static final int AUTOMATIC = 7;

    /** The choice, for a navigation mesh or an occluder, that drops the mesh. */
    private static final int ONLY = 2;

    private final ImportSettings settings;
    private final ImportHints hints;
    private final Map<String, Value> unused = new LinkedHashMap<>();
    private final int longestPath;
    private boolean decomposes;

    NodeSettings(ImportSettings settings, ImportHints hints) throws MapException {
        this.settings = settings;
        this.hints = hints;
        for (String key : settings.nodes().keys()) {
            unused.put(key, settings.nodes().get(key));
        }
        longestPath = unused.keySet().stream().mapToInt(String::length).max().orElse(0);
    }

    /** Whether a node's settings could give a model collision. */
    static boolean generatesPhysics(ImportSettings settings) throws MapException {
        for (String key : settings.nodes().keys()) {
            if (makesStaticBody(settings.nodes().get(key))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a static shape only stands in for a convex decomposition. */
    boolean decomposes() {
        return decomposes;
    }

    /** Returns a path for which the settings make a static body and at which there is no node; null if none. */
    @Nullable
    String apply(ModelNode root) throws MapException {
        applyBelow(root, PREFIX);
        unused.remove(PREFIX + ".");
        for (Map.Entry<String, Value> entry : unused.entrySet()) {
            if (makesStaticBody(entry.getValue())) {
                return entry.getKey().replace(PREFIX, "");
            }
        }
        return null;
    }

    private void applyBelow(ModelNode parent, String prefix) throws MapException {
        if (prefix.length() >= longestPath) {
            return;
        }
        for (ModelNode part : parent.children()) {
            String path = prefix + part.name();
            applyBelow(part, path + "/");
            Value options = unused.remove(path);
            if (options != null) {
                apply(part, options);
            }
        }
    }

    private void apply(ModelNode part, Value options) throws MapException {
        if (isOn(options.get(SKIP))) {
            part.remove();
            return;
        }
        if (part.hasMesh() && isOn(options.get(PHYSICS))) {
            addPhysics(part, options);
        }
        if (part.hasMesh() && options.get("generate/navmesh").number(0) == ONLY) {
            part.replaceBy("NavigationRegion3D", "");
        }
        if (part.hasMesh() && options.get("generate/occluder").number(0) == ONLY) {
            part.remove();
        }
        part.type = ImportSettings.type(options.get("node/node_type").text(""), part.type);
    }

    private void addPhysics(ModelNode part, Value options) throws MapException {
        int type = options.get("physics/shape_type")
                .integer(0, AUTOMATIC, settings.decomposesByDefault() ? DECOMPOSE : AUTOMATIC);
        PhysicsShape hinted = hints.shapeOf(part.mesh);
        ModelNode shape = ModelNode.ofShape(ModelNode.SHAPE, hinted == null ? shape(type, part.mesh, options) : hinted);
        Matrix4d offset = type >= BOX && type <= CAPSULE ? offset(options) : new Matrix4d();
        ModelNode body = part;
        if (bodyType(options) == STATIC) {
            body = part.add(new ModelNode(ModelNode.STATIC_BODY, ModelNode.STATIC_BODY));
            if (type == DECOMPOSE && hinted == null) {
                decomposes = true;
                shape.warning = "only Godot can make a convex decomposition, so the mesh itself is used, or its hull if"
                        + " one piece is asked for; set Shape Type to Trimesh in the model's import settings";
            }
        } else if (bodyType(options) == DYNAMIC) {
            ImportHints.wrap(part, ModelNode.RIGID_BODY, part.name(), part.name());
        } else {
            part.replaceBy(ModelNode.AREA, part.name());
        }
        // Godot scales this position also where it has been scaled before.
        body.transform.mul(offset);
        body.scalePosition(settings.bakedScale());
        body.add(shape);
        body.properties = new HashMap<>();
        for (List<String> names : List.of(
                List.of("physics/layer", "collision_layer"),
                List.of("physics/physics_material_override", "physics_material_override"))) {
            if (options.has(names.get(0))) {
                body.properties.put(names.get(1), options.get(names.get(0)));
            }
        }
    }

    /** A primitive has the measures that the settings give it, and is not fitted to the mesh. */
    private PhysicsShape shape(int type, int mesh, Value options) throws MapException {
        double scale = settings.bakedScale();
        double radius = Math.abs(options.get("primitive/radius").number(1) * scale);
        double height = Math.abs(options.get("primitive/height").number(1) * scale);
        float[] size = vector(options.get("primitive/size"), 2);
        return switch (type) {
            case BOX ->
                PhysicsShape.box(Math.abs(size[0] * scale), Math.abs(size[1] * scale), Math.abs(size[2] * scale));
            case SPHERE -> PhysicsShape.round(Kind.SPHERE, radius, 2 * radius);
            case CYLINDER -> PhysicsShape.round(Kind.CYLINDER, radius, height);
            case CAPSULE -> PhysicsShape.round(Kind.CAPSULE, radius, Math.max(height, 2 * radius));
            default -> PhysicsShape.ofMesh(mesh, type == CONVEX || (type == DECOMPOSE && isOnePiece(options)), scale);
        };
    }

    private static boolean isOnePiece(Value options) throws MapException {
        return isOn(options.get("decomposition/advanced"))
                ? options.get("decomposition/max_convex_hulls").number(1) <= 1
                : options.get("decomposition/precision").number(5) <= 1;
    }

    private static Matrix4d offset(Value options) throws MapException {
        float[] position = vector(options.get("primitive/position"), 0);
        float[] degrees = vector(options.get("primitive/rotation"), 0);
        return new Matrix4d()
                .translation(position[0], position[1], position[2])
                .rotateYXZ(Math.toRadians(degrees[1]), Math.toRadians(degrees[0]), Math.toRadians(degrees[2]));
    }

    private static boolean makesStaticBody(Value options) throws MapException {
        return isOn(options.get(PHYSICS)) && bodyType(options) == STATIC;
    }

    private static int bodyType(Value options) throws MapException {
        return options.get("physics/body_type").integer(STATIC, AREA, STATIC);
    }

    private static float[] vector(Value value, float fallback) throws MapException {
        return Variants.vector(value, "Vector3", new float[] {fallback, fallback, fallback});
    }

    private static boolean isOn(Value value) throws MapException {
        return Variants.flag(value, false);
    }
}
