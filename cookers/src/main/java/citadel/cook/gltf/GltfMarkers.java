package citadel.cook.gltf;

import static citadel.cook.gltf.GltfFile.at;
import static citadel.cook.gltf.GltfFile.indices;

import citadel.cook.geometry.MarkerMath;
import citadel.cook.gltf.GltfScene.Node;
import citadel.cook.gltf.NodeChoice.Empty;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.Marker;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Turns empty nodes into markers. */
final class GltfMarkers {
    /** Exporters leave rounding errors in a scale of 1. */
    private static final double UNSCALED = 1e-3;

    private static final ObjectMapper JSON = new ObjectMapper();

    private GltfMarkers() {}

    /** Cameras, lights and bones give no marker. A node with children is only a group, unless it has properties. */
    static List<Marker> of(Value root, List<Empty> meshless) throws MapException {
        Set<Integer> bones = new HashSet<>();
        for (int i = 0; i < root.get("skins").size(); i++) {
            IntStream.of(indices(at(root, "skins", i), "joints")).forEach(bones::add);
        }
        List<Marker> markers = new ArrayList<>();
        for (Empty empty : meshless) {
            Node node = empty.node();
            Value item = node.item();
            if (item.has("camera")
                    || item.get("extensions").has("KHR_lights_punctual")
                    || bones.contains(node.index())) {
                continue;
            }
            Map<String, Object> properties = properties(item);
            if (item.get("children").size() == 0 || !properties.isEmpty()) {
                String type = properties.get("type") instanceof String text ? text : "";
                markers.add(MarkerMath.marker(
                        node.label(), type, node.world(), size(node, empty.trigger()), properties, item::problem));
            }
        }
        return markers;
    }

    /**
     * An empty that is itself scaled is a volume: the cube that Blender shows for it, which reaches from -1 to 1. The
     * scale of a parent alone makes none, since exporters change units that way. A trigger is the box around its shape.
     */
    private static Vector3d size(Node node, @Nullable PhysicsShape trigger) throws MapException {
        Vector3d edges = node.world().getScale(new Vector3d());
        if (trigger != null) {
            double width = 2 * Math.max(trigger.x(), trigger.z());
            switch (trigger.kind()) {
                case BOX -> edges.mul(trigger.x(), trigger.y(), trigger.z());
                case SPHERE, CAPSULE, CYLINDER -> edges.mul(width, trigger.y(), width);
                case CONVEX, TRIMESH -> edges.zero();
            }
        } else {
            boolean isScaled =
                    !GltfScene.local(node.item()).getScale(new Vector3d()).equals(new Vector3d(1), UNSCALED);
            edges.mul(isScaled ? 2 : 0);
        }
        return edges;
    }

    private static Map<String, Object> properties(Value node) throws MapException {
        Map<String, Object> properties = new HashMap<>();
        Value extras = node.get("extras");
        for (String key : extras.isMap() ? extras.keys() : List.<String>of()) {
            if (extras.has(key) && !CollisionMark.isProperty(key)) {
                properties.put(key, value(extras.get(key)));
            }
        }
        return properties;
    }

    private static Object value(Value json) {
        return json.isMap() || json.isList()
                ? JSON.valueToTree(json.content()).toString()
                : Objects.requireNonNullElse(json.plain(), json.asText());
    }
}
