package citadel.cook.gltf;

import citadel.cook.gltf.PhysicsShape.Kind;
import citadel.cook.io.Value;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code OMI_physics_body} and {@code OMI_physics_shape}, or the older {@code OMI_collider}, say about one node.
 *
 * @param isCompound whether it has a collider with no shape, which joins those of its children
 */
public record Physics(
        Body body,
        @Nullable PhysicsShape collider,
        @Nullable PhysicsShape trigger,
        boolean isCompound) {
    static final Physics NONE = new Physics(Body.NONE, null, null, false);

    private static final String BODY = "OMI_physics_body";
    private static final String SHAPE = "OMI_physics_shape";
    private static final String OLD = "OMI_collider";
    private static final double MAX_LENGTH = 1e9;

    public enum Body {
        NONE,
        STATIC,
        MOVING,
        TRIGGER
    }

    /** For each node of a flat scene, with the body that it is part of, which may be an ancestor's. */
    static List<Physics> ofScene(Value root, List<GltfScene.Node> nodes) throws MapException {
        List<Physics> all = new ArrayList<>();
        for (GltfScene.Node node : nodes) {
            Physics parent = node.parent() == GltfScene.NO_PARENT ? NONE : all.get(node.parent());
            Physics own = of(root, node.item(), parent, false);
            boolean inherits = own.body == Body.NONE || (own.body == Body.TRIGGER && parent.body == Body.MOVING);
            all.add(
                    inherits && parent.body != Body.NONE
                            ? new Physics(parent.body, own.collider, own.trigger, own.isCompound)
                            : own);
        }
        return all;
    }

    /** @param asGodot reads round shapes as Godot does, which is by an earlier draft of the extension */
    static Physics of(Value root, Value node, Physics parent, boolean asGodot) throws MapException {
        Value extensions = node.get("extensions");
        if (!extensions.has(BODY) && !extensions.has(OLD)) {
            return NONE;
        }
        Value own = extensions.get(BODY);
        Body body = body(own);
        if (extensions.has(OLD)) {
            Value old = extensions.get(OLD);
            Value item = old.has("collider") ? listed(root, OLD, "colliders", old.get("collider")) : old;
            PhysicsShape shape = shape(root, item, true);
            boolean isTrigger = measures(item).get("isTrigger").flag(false)
                    || (body == Body.NONE ? parent.body : body) == Body.TRIGGER;
            return new Physics(body, isTrigger ? null : shape, isTrigger ? shape : null, false);
        }
        PhysicsShape collider = shapeOf(root, own.get("collider"), asGodot);
        PhysicsShape trigger = shapeOf(root, own.get("trigger"), asGodot);
        return new Physics(
                body == Body.NONE && own.has("trigger") && trigger == null ? Body.TRIGGER : body,
                collider,
                trigger,
                own.has("collider") && collider == null);
    }

    /** Earlier drafts have the type outside {@code motion}, and more types. */
    private static Body body(Value own) throws MapException {
        if (!own.has("motion") && !own.has("type")) {
            return Body.NONE;
        }
        Value type = (own.has("motion") ? own.get("motion") : own).get("type");
        return switch (type.text("dynamic")) {
            case "static" -> Body.STATIC;
            case "trigger" -> Body.TRIGGER;
            case "dynamic", "kinematic", "rigid", "character", "vehicle", "animatable" -> Body.MOVING;
            default -> throw type.expected("static, kinematic or dynamic");
        };
    }

    private static @Nullable PhysicsShape shapeOf(Value root, Value user, boolean asGodot) throws MapException {
        Value index = user.get("shape");
        return index.integer(-1, Integer.MAX_VALUE, -1) < 0
                ? null
                : shape(root, listed(root, SHAPE, "shapes", index), asGodot);
    }

    private static Value listed(Value root, String extension, String key, Value index) throws MapException {
        return root.get("extensions")
                .get(extension)
                .get(key)
                .get(index.integer(0, Integer.MAX_VALUE))
                .required();
    }

    /** Earlier drafts have the measures beside the type. */
    private static Value measures(Value shape) throws MapException {
        String type = shape.get("type").text();
        return shape.has(type) ? shape.get(type) : shape;
    }

    private static PhysicsShape shape(Value root, Value shape, boolean isEarlierDraft) throws MapException {
        String type = shape.get("type").text();
        Value measures = measures(shape);
        Value size = measures.get("size");
        double radius = length(measures.get("radius"), 0.5);
        // The earlier draft has one radius, and counts the caps in a capsule's height.
        boolean hasOneRadius = isEarlierDraft || measures.has("radius");
        double lower = hasOneRadius ? radius : length(measures.get("radiusBottom"), 0.5);
        double upper = hasOneRadius ? radius : length(measures.get("radiusTop"), 0.5);
        Value height = measures.get("height");
        return switch (type) {
            case "box" -> PhysicsShape.box(length(size.get(0), 1), length(size.get(1), 1), length(size.get(2), 1));
            case "sphere" -> PhysicsShape.round(Kind.SPHERE, radius, 2 * radius);
            case "cylinder" -> new PhysicsShape(Kind.CYLINDER, lower, length(height, 2), upper, -1);
            case "capsule" ->
                hasOneRadius
                        ? PhysicsShape.round(Kind.CAPSULE, Math.min(radius, length(height, 2) / 2), length(height, 2))
                        : new PhysicsShape(Kind.CAPSULE, lower, length(height, 1) + lower + upper, upper, -1);
            case "convex", "hull", "trimesh" ->
                PhysicsShape.ofMesh(
                        measures.get("mesh").integer(0, root.get("meshes").size() - 1), !type.equals("trimesh"), 1);
            default -> throw shape.get("type").expected("box, sphere, capsule, cylinder, convex or trimesh");
        };
    }

    private static double length(Value value, double fallback) throws MapException {
        double length = value.number(fallback);
        if (length < 0 || length > MAX_LENGTH) {
            throw value.expected("from 0 to 1,000,000,000");
        }
        return length;
    }
}
