package citadel.cook.floptle;

import citadel.cook.floptle.Colliders.Collider;
import citadel.cook.floptle.FloptleScene.Node;
import citadel.cook.geometry.MarkerMath;
import citadel.map.MapException;
import citadel.map.Marker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Makes markers of nodes. */
final class FloptleMarkers {
    private static final int MAX_TEXT_CHARS = 1000;

    private FloptleMarkers() {}

    /** Its type is the node's first tag. */
    static Marker point(Node node) throws MapException {
        List<String> tags = node.fields().get("tags").texts();
        return marker(node, tags.isEmpty() ? "" : tags.get(0), node.world().position(), new Vector3d());
    }

    static Marker shapelessTrigger(Node node) throws MapException {
        return marker(node, "trigger", node.world().position(), new Vector3d());
    }

    /** The box around a trigger's shape, turned with the node. */
    static Marker volume(Node node, Collider collider) throws MapException {
        Vector3d size = new Vector3d(collider.shape().size())
                .mul(collider.pose().scale())
                .absolute();
        return marker(node, "trigger", collider.pose().place(collider.shape().centre()), size);
    }

    private static Marker marker(Node node, String type, Vector3d position, Vector3d size) throws MapException {
        String tags = String.join(",", node.fields().get("tags").texts());
        String layer = node.fields().get("layer").text("");
        if (Stream.of(node.name(), tags, layer).anyMatch(text -> text.length() > MAX_TEXT_CHARS)) {
            throw node.error("has a name, layer or tags of more than " + MAX_TEXT_CHARS + " characters; shorten them");
        }
        Map<String, Object> properties = new HashMap<>(Map.of("tags", tags, "layer", layer));
        properties.values().removeIf(""::equals);
        Matrix4d world = node.world().unscaled().matrix().setTranslation(position);
        return MarkerMath.marker(node.name(), type, world, size, properties, node.named()::problem);
    }
}
