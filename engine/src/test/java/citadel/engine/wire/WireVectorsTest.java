package citadel.engine.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import citadel.fixtures.Corpus;
import citadel.map.Marker.Rotation;
import citadel.map.Vec3;
import citadel.testing.Bits;
import citadel.testing.Moves;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The Rust Citadel's own test data, against the server's encoders and the test client's decoders. */
class WireVectorsTest {
    @Test
    void scalars() throws IOException {
        for (JsonNode vector : vectors("scalar")) {
            float min = vector.get("min").floatValue();
            float max = vector.get("max").floatValue();
            int perUnit = vector.get("values_per_unit").intValue();
            Axis axis = new Axis(min, max, perUnit);
            int code = axis.code(vector.get("value").doubleValue());
            BitWriter out = new BitWriter();
            out.write(code, axis.width());

            assertThat(code).isEqualTo(vector.get("code").intValue());
            assertWritten(out, vector);
            assertThat(new Bits(out.toBytes()).axis(min, max, perUnit))
                    .isEqualTo(vector.get("decoded").floatValue());
        }
    }

    @Test
    void positions() throws IOException {
        for (JsonNode vector : vectors("vector")) {
            Range range = new Range(
                    point(vector.get("bounds_min")),
                    point(vector.get("bounds_max")),
                    vector.get("values_per_unit").intValue());
            Quantised codes = new Hello(range, range, 20, 60)
                    .quantise(new Xform(point(vector.get("position")), Rotation.NONE, Vec3.ZERO));
            BitWriter out = new BitWriter();
            range.write(out, codes.x(), codes.y(), codes.z());

            assertWritten(out, vector);
        }
    }

    @Test
    void rotations() throws IOException {
        for (JsonNode vector : vectors("quat")) {
            int bits = Integer.parseInt(vector.get("mode").textValue().substring("Bits".length()));
            float[] input = floats(vector.get("input"));
            BitWriter out = new BitWriter();
            out.write(
                    SmallestThree.pack(new Rotation(input[0], input[1], input[2], input[3]), bits),
                    SmallestThree.width(bits));

            assertWritten(out, vector);
            assertThat(new Bits(out.toBytes()).rotation(bits))
                    .containsExactly(floats(vector.get("decoded")), within(1e-6f));
        }
    }

    @Test
    void acknowledgements() throws IOException {
        for (JsonNode vector : vectors("ack")) {
            TreeSet<Long> received = new TreeSet<>();
            vector.get("acks").forEach(id -> received.add(id.longValue()));
            byte[] frame = Moves.ack(received);

            assertThat(HexFormat.of().formatHex(frame))
                    .endsWith(vector.get("history_hex").textValue());
            assertThat(SyncRequest.parse(10, ByteBuffer.wrap(frame).position(6)))
                    .isEqualTo(new SyncRequest.Ack(vector.get("latest").longValue()));
        }
    }

    private static void assertWritten(BitWriter out, JsonNode vector) {
        assertThat(out.bitCount())
                .as("%s", vector)
                .isEqualTo(vector.get("bit_len").intValue());
        assertThat(HexFormat.of().formatHex(out.toBytes()))
                .as("%s", vector)
                .isEqualTo(vector.get("bytes_hex").textValue());
    }

    private static List<JsonNode> vectors(String name) throws IOException {
        Path file = Corpus.root().resolveSibling("formats/wire_vectors.json");
        assumeTrue(Files.exists(file), "no " + file);
        List<JsonNode> vectors = new ObjectMapper()
                .readTree(file.toFile())
                .get(name)
                .valueStream()
                .toList();
        assertThat(vectors).isNotEmpty();
        return vectors;
    }

    private static Vec3 point(JsonNode array) {
        float[] values = floats(array);
        return new Vec3(values[0], values[1], values[2]);
    }

    private static float[] floats(JsonNode array) {
        float[] values = new float[array.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = array.get(i).isNull() ? Float.NaN : array.get(i).floatValue();
        }
        return values;
    }
}
