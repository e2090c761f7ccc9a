package citadel.cook.floptle;

import citadel.cook.floptle.Colliders.Collider;
import citadel.cook.floptle.FloptleScene.Node;
import citadel.cook.geometry.MarkerMath;
import citadel.cook.io.Value;
import citadel.map.MapException;
import citadel.map.Marker;
import citadel.map.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Makes markers of nodes. */
final class FloptleMarkers {
    private static final int MAX_TEXT_CHARS = 1000;

    private FloptleMarkers() {}

    /** Its type is the node's first tag. */
    static Marker point(Node node) throws MapException {
        List<String> tags = tags(node);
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
        String tags = String.join(",", tags(node));
        String layer = node.fields().get("layer").text("");
        if (Stream.of(node.name(), tags, layer).anyMatch(text -> text.length() > MAX_TEXT_CHARS)) {
            throw node.error("has a name, layer or tags of more than " + MAX_TEXT_CHARS + " characters; shorten them");
        }
        Map<String, Object> properties = new HashMap<>(Map.of("tags", tags, "layer", layer));
        properties.values().removeIf(""::equals);
        Marker.Rotation rotation = MarkerMath.rotation(node.world().unscaled().matrix());
        return new Marker(node.name(), type, asFloats(node, position), rotation, asFloats(node, size), properties);
    }

    private static List<String> tags(Node node) throws MapException {
        List<String> tags = new ArrayList<>();
        for (Value tag : node.fields().get("tags").items()) {
            tags.add(tag.text());
        }
        return tags;
    }

    private static Vec3 asFloats(Node node, Vector3d vector) throws MapException {
        Vec3 rounded = MarkerMath.rounded(vector);
        if (!rounded.isFinite()) {
            throw node.error("has no finite place or size; correct its transform and its parents'");
        }
        return rounded;
    }
}
