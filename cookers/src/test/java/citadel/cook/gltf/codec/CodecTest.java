package citadel.cook.gltf.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.io.LimitedCount;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Streams written out from the specifications, for what encoders seldom or never make. */
class CodecTest {
    private static final String DRACO = "445241434f 0202 01";

    /** Tagged numbers that all have 2 bits. */
    private static final String TWO_BITS = "00 03 07 0140 01 00";

    /** One attribute of three signed shorts, as whole numbers. */
    private static final String SHORTS = "01 01 0003030000 01";

    private final LimitedCount megabyte = new LimitedCount(1 << 20, "over budget");

    @Test
    void dracoWithMetadataCompressedIndicesAndPlainValues() throws Exception {
        String metadata = "01 00 01 0161 0162 00" + "00 01 0163 00 00";
        String triangle = "01 03 00" + TWO_BITS + "28";
        String values = "fe 00 01 000000 000004 050000";
        DracoMesh mesh =
                DracoMesh.decode(hex(DRACO + "00 0080" + metadata + triangle + SHORTS + values), Set.of(0), megabyte);
        assertThat(mesh.indices()).containsExactly(0, 1, 2);
        assertThat(mesh.attributes().values())
                .singleElement()
                .satisfies(shorts -> assertThat(shorts.values()).containsExactly(0, 0, 0, 0, 0, 2, -3, 0, 0));
    }

    @ParameterizedTest
    @CsvSource({"ff01, 000102", "8002, 000001000200", "808004, 000102", "80808001, 000000000100000002000000"})
    void theWidthOfDracosPlainIndicesGoesByTheNumberOfPoints(String points, String indices) throws Exception {
        ByteBuffer data = hex(DRACO + "00 0000 01" + points + "01" + indices + "00");
        assertThat(DracoMesh.decode(data, Set.of(), megabyte).indices()).containsExactly(0, 1, 2);
    }

    @ParameterizedTest
    @CsvSource({
        "00 0000 80808008 03 01, limit of 10 million triangles",
        "00 0000 80808004 03 01, cut short",
        "00 0000 80808004 03 00" + TWO_BITS + ", over budget",
        "00 0000 00 80808008 01" + SHORTS + "fe 01" + TWO_BITS + ", over budget",
        "01 0000 00 03 80808008 00 80808008 00, limit of 10 million triangles",
        "01 0000 00 03 80808004 00 80808004 00 00 0107 800100, counts disagree",
        "01 0000 00 ffffffff07 01 00 01 00, counts disagree"
    })
    void dracosCountsAreCheckedBeforeMemoryIsTaken(String data, String message) {
        assertThatThrownBy(() -> DracoMesh.decode(hex(DRACO + data), Set.of(0), megabyte))
                .hasMessageContaining(message);
    }

    @Test
    void meshoptsIndicesFollowTwoSeries() throws Exception {
        // +5 and -1 in the first series, then +100 in the second, then +0 in the first.
        ByteBuffer out = Meshopt.decode(hex("d1 14 02 9103 00 00000000"), "INDICES", "NONE", 4, 2, megabyte);
        assertThat(out).isEqualTo(hex("0500 0400 6400 0400"));
    }

    @ParameterizedTest
    @CsvSource({"e1, 0000 0100 0200 0000 0200 0100", "e0, ''"})
    void onlyTheNewerTriangleCodingHasSteps(String header, String expected) throws Exception {
        // After three new vertices, code 14 is the last index plus one. It once meant the 15th most recent vertex.
        ByteBuffer data = hex(header + "f0 0e" + "00".repeat(16));
        if (expected.isEmpty()) {
            assertThatThrownBy(() -> Meshopt.decode(data, "TRIANGLES", "NONE", 6, 2, megabyte))
                    .hasMessageContaining("before the first");
        } else {
            assertThat(Meshopt.decode(data, "TRIANGLES", "NONE", 6, 2, megabyte))
                    .isEqualTo(hex(expected));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ATTRIBUTES, 2000000000, 256, cut short",
        "TRIANGLES, 2000000001, 4, cut short",
        "ATTRIBUTES, 300000, 4, over budget",
        "ATTRIBUTES, 1, 6, byteStride",
        "INDICES, 1, 4, first byte"
    })
    void meshoptsCountsAreCheckedBeforeMemoryIsTaken(String mode, int count, int stride, String message) {
        assertThatThrownBy(() -> Meshopt.decode(hex("a1".repeat(2000)), mode, "NONE", count, stride, megabyte))
                .hasMessageContaining(message);
    }

    private static ByteBuffer hex(String text) {
        return ByteBuffer.wrap(HexFormat.of().parseHex(text.replace(" ", "")));
    }
}
