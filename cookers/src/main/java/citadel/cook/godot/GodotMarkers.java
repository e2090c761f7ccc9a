package citadel.cook.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.cook.geometry.MarkerMath;
import citadel.cook.godot.tree.SceneNode;
import citadel.cook.io.Value;
import citadel.cook.select.LeftOut;
import citadel.map.MapException;
import citadel.map.Marker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Turns Marker3D nodes into markers. Not thread-safe. */
final class GodotMarkers {
    private static final String METADATA = "metadata/";
    private static final String TYPE = METADATA + "citadel_type";
    private static final Set<String> OURS = Set.of(TYPE, InheritedSettings.EXPORT, InheritedSettings.SURFACE);
    private static final long MAX_BYTES = 64L << 20;
    private static final int MAX_STRING_BYTES = 65_535;

    private final List<Marker> all = new ArrayList<>();

    /** Instances share their text here, but not in the file that is written. */
    private long bytes;

    List<Marker> all() {
        return all;
    }

    void add(SceneNode node, Matrix4d world, LeftOut leftOut) throws MapException {
        Map<String, Object> properties = new HashMap<>();
        for (Map.Entry<String, Value> entry : node.properties().entrySet()) {
            String key = entry.getKey();
            // Names that start with an underscore are the editor's own, such as _edit_lock_.
            if (key.startsWith(METADATA) && !key.startsWith(METADATA + "_") && !OURS.contains(key)) {
                Object plain = entry.getValue().plain();
                if (plain != null) {
                    properties.put(key.substring(METADATA.length()), plain);
                    count(node, key);
                    count(node, plain.toString());
                } else {
                    leftOut.add(node::path, GodotReasons.NOT_PLAIN);
                }
            }
        }
        Value given = node.get(TYPE);
        String type = given == null ? "" : given.text();
        count(node, node.name());
        count(node, type);
        all.add(MarkerMath.marker(node.name(), type, world, new Vector3d(), properties, node));
    }

    private void count(SceneNode node, String text) throws MapException {
        int size = text.getBytes(UTF_8).length;
        bytes += size;
        if (size > MAX_STRING_BYTES || bytes > MAX_BYTES) {
            throw node.error(
                    "past the limit of 65,535 bytes in one string, or of 64 MiB of text in all markers; shorten it");
        }
    }
}
