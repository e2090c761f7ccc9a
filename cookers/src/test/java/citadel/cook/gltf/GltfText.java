package citadel.cook.gltf;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Writes small glTF files. JSON is given with single quotes. */
public final class GltfText {
    /** One triangle that faces up. */
    static final byte[] TRIANGLE = floats(0, 0, 0, 0, 0, 1, 1, 0, 0);

    static final String POSITIONS = "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}";
    static final String MESH = "{'primitives':[{'attributes':{'POSITION':0}}]}";

    private GltfText() {}

    /** A file whose mesh 0 is the triangle. Later keys replace earlier ones, so {@code keys} may change any part. */
    static String file(String keys) {
        return file(TRIANGLE, keys);
    }

    public static String file(byte[] data, String keys) {
        String text = ("{'asset':{'version':'2.0'},'buffers':[{'uri':'data:application/octet-stream;base64,"
                        + Base64.getEncoder().encodeToString(data) + "'}],'bufferViews':[{'buffer':0,'byteLength':"
                        + data.length + "}],'accessors':[" + POSITIONS + "],'meshes':[" + MESH
                        + "],'nodes':[{'mesh':0}]" + (keys.isEmpty() ? "" : "," + keys) + "}")
                .replace('\'', '"');
        try {
            return new ObjectMapper().readTree(text).toString();
        } catch (JsonProcessingException e) {
            // Some tests want broken JSON.
            return text;
        }
    }

    static byte[] glb(String json, byte[] data) {
        byte[] text = (json + " ".repeat(-json.length() & 3)).getBytes(StandardCharsets.US_ASCII);
        ByteBuffer out = ByteBuffer.allocate(28 + text.length + data.length);
        out.order(ByteOrder.LITTLE_ENDIAN);
        out.put("glTF".getBytes(StandardCharsets.US_ASCII)).putInt(2).putInt(out.capacity());
        out.putInt(text.length).put("JSON".getBytes(StandardCharsets.US_ASCII)).put(text);
        out.putInt(data.length).put("BIN\0".getBytes(StandardCharsets.US_ASCII)).put(data);
        return out.array();
    }

    public static byte[] floats(float... values) {
        ByteBuffer out = ByteBuffer.allocate(4 * values.length);
        out.order(ByteOrder.LITTLE_ENDIAN);
        out.asFloatBuffer().put(values);
        return out.array();
    }

    static ByteBuffer bytes(int count) {
        return ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
    }
}
