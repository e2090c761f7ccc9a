package citadel.cook.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooker;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.map.MapException;
import citadel.map.TriangleMesh;
import citadel.map.Vec3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The files, which are also seeds for the fuzzer, hold the {@link #yard} with normals and texture coordinates that have
 * seams. They were compressed by Draco 1.5.9 through glTF-Transform, and by gltfpack 1.3.
 */
class GltfCompressionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "draco-speed0, 24", // Symbols by valence, the walk by degree, several parallelograms
        "draco-speed3, 24", // Seams, and predicted normals and texture coordinates to pass
        "draco-speed7, 6", // Plain symbols, and all attributes in one group
        "draco-unquantised, 6",
        "meshopt-v0, 24", // -cc
        "meshopt-v1, 24", // -cz
        "meshopt-floats, 24" // -cz -noq
    })
    void aSkinnedLevelGivesTheTrianglesOfItsSource(String name, int side) throws Exception {
        assertThat(triangles(name)).isEqualTo(yard(side, GltfCompressionTest::skinned));
    }

    @Test
    void dracoWithPositionsAlone() throws Exception {
        assertThat(triangles("draco-bare")).isEqualTo(yard(24, point -> point));
    }

    /** Draco's is stored in sequence, and meshopt's has the exponential filter. */
    @ParameterizedTest
    @ValueSource(strings = {"draco-morph", "meshopt-morph"})
    void morphTargetsFindTheirVertices(String name) throws Exception {
        assertThat(triangles(name)).isEqualTo(yard(6, point -> skinned(point.plus(new Vec3(0, 0, point.x())))));
    }

    @Test
    void instancesHaveTheQuaternionFilter() throws Exception {
        List<String> copies = Stream.<UnaryOperator<Vec3>>of(
                        point -> point,
                        point -> new Vec3(100 + point.z(), point.y(), -point.x()),
                        point -> new Vec3(200 - point.x(), point.y(), -point.z()),
                        point -> new Vec3(300 - point.z(), point.y(), point.x()))
                .flatMap(turn -> yard(6, turn).stream())
                .sorted()
                .toList();
        assertThat(triangles("meshopt-instances")).isEqualTo(copies);
    }

    @ParameterizedTest
    @ValueSource(strings = {"draco-speed0", "draco-speed7", "draco-morph", "meshopt-v0", "meshopt-instances"})
    void damagedDataGivesAMapOrAClearError(String name) throws Exception {
        byte[] whole = Files.readAllBytes(seed(name));
        int start = 28 + ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 150; i++) {
            byte[] bytes = whole.clone();
            bytes[random.nextInt(start, bytes.length)] = (byte) random.nextInt();
            try {
                GltfFormat.readAllMeshes(Files.write(folder.resolve("level.glb"), bytes), note -> {});
            } catch (MapException e) {
                assertThat(e).hasMessageContaining("; ");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            draco-bare | `DRACO\2\2` | `DRACO\2\1` | which uses Draco: it is in version 2.1 of Draco's format
            meshopt-morph | EXPONENTIAL" | `OCTAHEDRAL" ` | which uses meshopt: meshopt's filter "OCTAHEDRAL" is not read
            meshopt-v1 | TRIANGLES | TRIANGLEZ | meshopt's mode "TRIANGLEZ" is not read
            """)
    void whatIsNotReadIsNamed(String name, String from, String to, String message) throws Exception {
        String text = Files.readString(seed(name), StandardCharsets.ISO_8859_1);
        Path file = Files.writeString(folder.resolve("level.glb"), text.replace(from, to), StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Cooker.cook(file, CookOptions.NONE)).hasMessageContaining(message);
    }

    /** One joint is 4 above where it was bound. It has the points past x = 3, and half of those on that line. */
    private static Vec3 skinned(Vec3 point) {
        return point.plus(new Vec3(0, 2 + 2 * Math.signum(point.x() - 3), 0));
    }

    /** Rough ground with holes, under a square ring. Holes and handles are what Edgebreaker needs extra data for. */
    private static List<String> yard(int side, UnaryOperator<Vec3> move) {
        List<List<Vec3>> quads = new ArrayList<>();
        for (int x = 0; x < side; x++) {
            for (int z = 0; z < side; z++) {
                if (x % 9 != 2 || z % 7 != 2) {
                    quads.add(List.of(ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z)));
                }
                if (x < 4 && z < 4) {
                    quads.add(List.of(ring(x, z), ring(x, z + 1), ring(x + 1, z + 1), ring(x + 1, z)));
                }
            }
        }
        return quads.stream()
                .flatMap(quad -> Stream.of(1, 2).map(i -> Stream.of(quad.get(0), quad.get(i), quad.get(i + 1))))
                .map(corners -> describe(corners.map(move)))
                .sorted()
                .toList();
    }

    private static Vec3 ground(int x, int z) {
        return new Vec3(x, (x * x + z * 3) % 4, z);
    }

    private static Vec3 ring(int around, int across) {
        int reach = across % 4 < 2 ? 4 : 2;
        return new Vec3(
                around % 4 < 2 ? reach : -reach, across % 4 % 3 == 0 ? 5 : 7, around % 4 % 3 == 0 ? -reach : reach);
    }

    private static List<String> triangles(String name) throws Exception {
        TriangleMesh mesh = Cooker.cook(seed(name), CookOptions.NONE).map().collision();
        return IntStream.range(0, mesh.triangleCount())
                .mapToObj(i -> describe(Stream.of(mesh.corner(i, 0), mesh.corner(i, 1), mesh.corner(i, 2))))
                .sorted()
                .toList();
    }

    /** To a tenth, and with its winding, but the same from whichever corner it starts. */
    private static String describe(Stream<Vec3> corners) {
        List<String> texts = new ArrayList<>();
        corners.forEach(at ->
                texts.add(Math.round(10 * at.x()) + " " + Math.round(10 * at.y()) + " " + Math.round(10 * at.z())));
        Collections.rotate(texts, -texts.indexOf(Collections.min(texts)));
        return texts.toString();
    }

    private static Path seed(String name) {
        return Corpus.projectRoot().resolve("fuzz/seeds/gltf/" + name + ".glb");
    }
}
