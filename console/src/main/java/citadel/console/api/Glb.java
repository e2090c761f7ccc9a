package citadel.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.map.Frame;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes a binary glTF 2.0 file: one scene of nodes with no transform, each with a mesh of its own. */
final class Glb {
    static final int LINES = 1;
    static final int TRIANGLES = 4;

    private static final int MAGIC = 0x46546C67;
    private static final int JSON_CHUNK = 0x4E4F534A;
    private static final int BINARY_CHUNK = 0x004E4942;
    private static final int FILE_HEADER_BYTES = 12;
    private static final int CHUNK_HEADER_BYTES = 8;
    private static final int UNSIGNED_INT = 5125;
    private static final int FLOAT = 5126;
    private static final int VERTEX_BUFFER = 34962;
    private static final int INDEX_BUFFER = 34963;

    private final ObjectNode json = JsonNodeFactory.instance.objectNode();
    private final ObjectNode scene;
    /** Each writes one buffer view, so that the arrays are copied only once. */
    private final List<Consumer<ByteBuffer>> views = new ArrayList<>();

    private int binaryBytes;

    Glb(Frame frame) {
        json.putObject("asset").put("version", "2.0").put("generator", "Citadel Map Server");
        scene = json.put("scene", 0).putArray("scenes").addObject();
        scene.putObject("extras").put("up", frame.up().label()).put("units_per_meter", frame.unitsPerMeter());
    }

    /**
     * Adds a mesh, which must not be empty, and returns its node.
     *
     * @param material its name, or "" for none
     * @param scalars further attributes, with one number for each vertex
     */
    ObjectNode add(
            String name, String material, int mode, float[] positions, int[] indices, Map<String, float[]> scalars) {
        ArrayNode nodes = json.withArrayProperty("nodes");
        int index = nodes.size();
        scene.withArrayProperty("nodes").add(index);
        ObjectNode look = json.withArrayProperty("materials").addObject().put("doubleSided", true);
        look.putObject("pbrMetallicRoughness").put("metallicFactor", 0);
        if (!material.isEmpty()) {
            look.put("name", material);
        }
        ObjectNode primitive = json.withArrayProperty("meshes")
                .addObject()
                .put("name", name)
                .putArray("primitives")
                .addObject()
                .put("mode", mode)
                .put("material", index);
        primitive.put("indices", views.size());
        accessor(UNSIGNED_INT, "SCALAR", indices.length, indices.length, INDEX_BUFFER);
        views.add(out -> out.asIntBuffer().put(indices));
        ObjectNode attributes = primitive.putObject("attributes").put("POSITION", views.size());
        bound(floats("VEC3", positions.length / 3, positions), positions);
        new TreeMap<>(scalars).forEach((attribute, values) -> {
            attributes.put(attribute, views.size());
            floats("SCALAR", values.length, values);
        });
        return nodes.addObject().put("name", name).put("mesh", index);
    }

    private ObjectNode floats(String type, int count, float[] values) {
        ObjectNode accessor = accessor(FLOAT, type, count, values.length, VERTEX_BUFFER);
        views.add(out -> out.asFloatBuffer().put(values));
        return accessor;
    }

    /** Describes the next buffer view. Its length is given in words of four bytes. */
    private ObjectNode accessor(int componentType, String type, int count, int words, int target) {
        json.withArrayProperty("bufferViews")
                .addObject()
                .put("buffer", 0)
                .put("byteOffset", binaryBytes)
                .put("byteLength", 4 * words)
                .put("target", target);
        binaryBytes = Math.addExact(binaryBytes, 4 * words);
        return json.withArrayProperty("accessors")
                .addObject()
                .put("bufferView", views.size())
                .put("componentType", componentType)
                .put("count", count)
                .put("type", type);
    }

    private static void bound(ObjectNode accessor, float[] positions) {
        for (int axis = 0; axis < 3; axis++) {
            double min = positions[axis];
            double max = min;
            for (int i = axis; i < positions.length; i += 3) {
                min = Math.min(min, positions[i]);
                max = Math.max(max, positions[i]);
            }
            accessor.withArrayProperty("min").add(min);
            accessor.withArrayProperty("max").add(max);
        }
    }

    byte[] toBytes() {
        int binaryChunkBytes = views.isEmpty() ? 0 : CHUNK_HEADER_BYTES + binaryBytes;
        if (!views.isEmpty()) {
            json.putArray("buffers").addObject().put("byteLength", binaryBytes);
        }
        byte[] text = json.toString().getBytes(UTF_8);
        byte[] padding = " ".repeat(-text.length & 3).getBytes(UTF_8);
        int textBytes = text.length + padding.length;
        ByteBuffer out = ByteBuffer.allocate(FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + textBytes + binaryChunkBytes)
                .order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(MAGIC).putInt(2).putInt(out.capacity());
        out.putInt(textBytes).putInt(JSON_CHUNK).put(text).put(padding);
        if (!views.isEmpty()) {
            out.putInt(binaryBytes).putInt(BINARY_CHUNK);
        }
        int start = out.position();
        for (int view = 0; view < views.size(); view++) {
            int offset = json.path("bufferViews").path(view).path("byteOffset").intValue();
            views.get(view).accept(out.position(start + offset));
        }
        return out.array();
    }
}
