package citadel.cook.godot.model;

import citadel.cook.gltf.PhysicsShape;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies the hints in the names of a model's nodes and meshes, such as {@code -col}. */
final class ImportHints {
    /** The first that a name has is the one that counts. */
    private static final List<String> NODE_HINTS = List.of(
            "colonly", "convcolonly", "rigid", "col", "convcol", "navmesh", "occ", "occonly", "vehicle", "wheel");

    private static final List<String> SOLID_HINTS = List.of("col", "convcol", "colonly", "convcolonly");
    private static final List<String> MESH_HINTS = List.of("col", "convcol");

    private final ImportSettings settings;
    private final Map<Integer, String> meshHints = new HashMap<>();

    /** Godot makes one shape of a mesh, and gives it to every later node that shows the mesh, hinted or not. */
    private final Map<Integer, PhysicsShape> shapes = new HashMap<>();

    ImportHints(ImportSettings settings) {
        this.settings = settings;
    }

    /** The shape that a hint has made of a mesh. */
    @Nullable
    PhysicsShape shapeOf(int mesh) {
        return shapes.get(mesh);
    }

    /** Applies the hints of the nodes below this one, children first. */
    void applyBelow(ModelNode parent) {
        for (ModelNode part : settings.usesHints() ? parent.children() : List.<ModelNode>of()) {
            applyBelow(part);
            if (has(part.name(), "noimp")) {
                part.remove();
            } else if (settings.usesTypeHints()) {
                apply(part, first(part.name(), NODE_HINTS));
            }
        }
    }

    private void apply(ModelNode part, String hint) {
        String name = without(part.name(), hint);
        boolean isOnly = hint.endsWith("colonly");
        if (isOnly && name.isEmpty()) {
            part.remove();
        } else if (hint.equals("vehicle") || hint.equals("wheel")) {
            wrap(part, hint.equals("wheel") ? "VehicleWheel3D" : "VehicleBody3D", name, name);
        } else if (part.hasMesh()) {
            applyToMesh(part, hint, name);
        } else if (SOLID_HINTS.contains(hint) && part.type.equals(ModelNode.SPATIAL) && !part.hasCollision()) {
            part.warning =
                    "a collision hint on a node with no mesh gives no collision in Godot; put the hint on a mesh";
        }
    }

    private void applyToMesh(ModelNode part, String hint, String name) {
        switch (hint) {
            case "colonly", "convcolonly" -> {
                part.add(collider(part.mesh, hint));
                part.replaceBy(ModelNode.STATIC_BODY, name);
            }
            case "col", "convcol" -> {
                part.renameIfFree(name);
                addBody(part, hint);
            }
            case "rigid" -> {
                PhysicsShape hull = PhysicsShape.ofMesh(part.mesh, true, settings.bakedScale());
                // Godot leaves this hint in the body's name, and drops the number after it.
                wrap(part, ModelNode.RIGID_BODY, bare(part.name()), part.name());
                part.add(ModelNode.ofShape(ModelNode.SHAPE, hull));
            }
            case "navmesh" -> part.replaceBy("NavigationRegion3D", name);
            case "occ" -> part.renameIfFree(name);
            case "occonly" -> part.remove();
            default -> {
                // Godot puts the scene's name and an underscore before a mesh's, so one named "col" has that hint.
                String meshHint = meshHints.computeIfAbsent(
                        part.mesh, mesh -> first("_" + settings.nodeName(part.meshName), MESH_HINTS));
                if (!meshHint.isEmpty() || shapes.containsKey(part.mesh)) {
                    addBody(part, meshHint);
                }
            }
        }
    }

    /** A body takes the node's place and its children, and the node goes under the body. */
    static void wrap(ModelNode part, String type, String name, String innerName) {
        ModelNode inner = new ModelNode(innerName, part.type);
        inner.mesh = part.mesh;
        part.replaceBy(type, name);
        part.add(inner);
    }

    private void addBody(ModelNode part, String hint) {
        part.add(new ModelNode(ModelNode.STATIC_BODY, ModelNode.STATIC_BODY)).add(collider(part.mesh, hint));
    }

    private ModelNode collider(int mesh, String hint) {
        return ModelNode.ofShape(
                ModelNode.SHAPE,
                shapes.computeIfAbsent(
                        mesh, key -> PhysicsShape.ofMesh(mesh, hint.startsWith("conv"), settings.bakedScale())));
    }

    /** Empty if the name has none of them. */
    private static String first(String name, List<String> hints) {
        return hints.stream().filter(hint -> has(name, hint)).findFirst().orElse("");
    }

    private static boolean has(String name, String hint) {
        String bare = bare(name).toLowerCase(Locale.ROOT);
        return bare.contains("$" + hint) || bare.endsWith("-" + hint) || bare.endsWith("_" + hint);
    }

    /** Without the trailing number that an editor gives to a copy. */
    private static String bare(String name) {
        int end = name.length();
        while (end > 0 && (name.charAt(end - 1) <= ' ' || "0123456789_".indexOf(name.charAt(end - 1)) >= 0)) {
            end--;
        }
        return name.substring(0, end);
    }

    private static String without(String name, String hint) {
        if (hint.isEmpty()) {
            return name;
        }
        String bare = bare(name);
        String kept = bare.toLowerCase(Locale.ROOT).contains("$" + hint)
                ? bare.replace("$" + hint, "")
                : bare.substring(0, Math.max(0, bare.length() - hint.length() - 1));
        return kept + name.substring(bare.length());
    }
}
