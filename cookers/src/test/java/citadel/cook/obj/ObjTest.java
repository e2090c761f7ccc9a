package citadel.cook.obj;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import citadel.cook.Cooked;
import citadel.cook.Cooker;
import citadel.cook.Plan;
import citadel.cook.format.CookOptions;
import citadel.fixtures.Corpus;
import citadel.fixtures.Integration;
import citadel.map.MapException;
import citadel.map.Surfaces;
import citadel.map.TriangleMesh;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjTest {
    private static final String CORNERS = "v 0 1 0\nv 0 1 8\nv 8.5 1 -0.25\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                CORNERS + "f 1 2 3",
                CORNERS + "vt 0 0\nvn 0 1 0\nf 1/1 2//1 3/1/1\n",
                CORNERS + "f -3/-1 -2/-1 -1/-1\nl 1 2\np 1\ns off\ng a b\n",
                "\uFEFFv 0 1 0\r\nv 0 1 8\r\n\r\nv 8.5 1 -0.25\r\nf 1 2 3\r\n",
                "v 0 1 0\rv 0 1 8\rv 8.5 1 -0.25\rf 1 2 3\r",
                "  v\t0  1 0 # corner\nV 0. +1 8e0\nv 85E-1 1.00000000000000000 -.25#\nF 1 2 3 \n",
                "v 0 1 0 1\nv 0 1 8 0.2 0.4 0.6\nv 8.5 1 -0.25 1 1 1 1\nf 1 2 3\n",
                "v 0 \\\r\n1 0\r\nv 0 1 8\nv 8.5 1 -0.25\nf 1\\\n2 \\ \n3\n",
                "# from C:\\levels\\\nv 0 1 0 # in C:\\\nv 0 1 8\nmtllib C:\\\nv 8.5 1 -0.25\nf 1 2 3\n"
            })
    void everySpellingGivesTheSameTriangle(String text) throws Exception {
        Cooked cooked = cook(text);
        assertThat(cooked.map().collision().coordinates()).containsExactly(0, 1, 0, 0, 1, 8, 8.5f, 1, -0.25f);
        assertThat(cooked.map().collision().indices()).containsExactly(0, 1, 2);
        assertThat(cooked.lines()).noneMatch(note -> note.startsWith("line"));
    }

    @Test
    void aCommentNeedNotBeUtf8() throws Exception {
        byte[] file = ("# café\n" + CORNERS + "f 1 2 3").getBytes(ISO_8859_1);
        assertThat(cook(file).map().collision().triangleCount()).isEqualTo(1);
    }

    @Test
    void negativeIndicesCountBackFromTheirOwnLine() throws Exception {
        String part = CORNERS + "f -3 -2 -1\n";
        assertThat(cook(part + part).map().collision().indices()).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void numbersAreReadAsJavaReadsThemAcrossManyBuffers() throws Exception {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        float[] expected = new float[60_000];
        for (int i = 0; i < expected.length; i++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(-3, 7));
            String word = String.format(Locale.ROOT, "%." + random.nextInt(14) + (i % 7 == 0 ? "e" : "f"), value);
            expected[i] = (float) Double.parseDouble(word);
            text.append(i % 3 == 0 ? "\r\nv " : " ").append(word);
        }
        assertThat(cook(text + "\r\nf 1 2 3").map().collision().coordinates()).isEqualTo(expected);
        assertThatThrownBy(() -> cook(text + "\r\nf 1 2")).hasMessageStartingWith("line 20002:");
    }

    @ParameterizedTest
    @CsvSource({
        // An L, a dart, an L with a point in mid edge, and a square with a hole that a slit leads to.
        "'0 0,32 0,32 16,16 16,16 32,0 32', 768, 22, 21",
        "'0 0,10 4,20 0,10 20', 160, 10.1, 1",
        "'0 0,16 0,32 0,32 16,16 16,16 32,0 32', 768, 22, 21",
        "'0 0,9 0,9 9,0 9,0 0,3 3,3 6,6 6,6 3,3 3', 72, 4.5, 4.4"
    })
    void aConcaveFaceIsCoveredOnceFromAnyFirstCornerInEitherWinding(String outline, double area, double x, double z)
            throws Exception {
        String[] points = outline.split(",", -1);
        for (int start = 0; start < 2 * points.length; start++) {
            StringBuilder text = new StringBuilder();
            StringBuilder face = new StringBuilder("f");
            for (int i = 0; i < points.length; i++) {
                text.append("v ").append(points[i].replace(" ", " 1 ")).append('\n');
                face.append(' ').append(1 + Math.floorMod(start / 2 + (start % 2 == 0 ? i : -i), points.length));
            }
            TriangleMesh mesh = cook(text.append(face).toString()).map().collision();
            assertThat(Plan.capArea(mesh)).as("%s", face).isEqualTo(area);
            assertThat(Plan.capsOver(mesh, x, z)).isZero();
            assertThat(IntStream.range(0, mesh.triangleCount())
                            .mapToDouble(t -> Plan.normal(mesh, t).y() / 2)
                            .sum())
                    .isEqualTo(start % 2 == 0 ? -area : area);
        }
    }

    @Test
    void aConcaveWallIsCoveredOnce() throws Exception {
        String alongX = "v 10 4 0\nv 20 0 0\nv 10 20 0\nv 0 0 0\nf 2 3 4 1\n";
        String alongZ = "v 0 4 10\nv 0 0 20\nv 0 20 10\nv 0 0 0\nf 6 7 8 5\n";
        assertThat(Plan.wallArea(cook(alongX + alongZ).map().collision())).isEqualTo(320);
    }

    @Test
    void aFaceThatCrossesItselfIsKeptWithAWarning() throws Exception {
        Cooked cooked = cook("v 0 1 0\nv 9 1 9\nv 9 1 0\nv 0 1 5\nf 1 2 3 4\n");
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(2);
        assertThat(cooked.warnings()).anyMatch(note -> note.startsWith("line 5: the face crosses itself"));
    }

    @Test
    void materialsBecomeSurfaces() throws Exception {
        String face = "f 1 2 3\n";
        Surfaces surfaces = cook(CORNERS + face + "usemtl Unused\nusemtl Boue séchée # wet\n" + face
                        + "usemtl Material #25\n" + face + "usemtl Boue séchée\n" + face + "usemtl\n" + face)
                .map()
                .surfaces();
        assertThat(surfaces.names()).containsExactly("Boue séchée", "Material #25");
        assertThat(IntStream.range(0, 5).map(surfaces::idOf)).containsExactly(0, 1, 2, 1, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "f 1 2 4 | uses vertex 4, but only 3",
                "f 1 2 -4 | uses vertex -4",
                "f 0 1 2 | count from 1",
                "f 1 2 x | \"x\" is not a vertex number",
                "f 1 2 99999999999999999999 | is not a vertex number",
                "f 1 2 | three corners",
                "v 1 2 | three coordinates",
                "v 1,5 2 3 | decimal point",
                "v 1 2 NaN | not a finite number",
                "v 1 2 1e39 | not a finite number",
                "v 1 - 3 | not a number",
                "v1 2 3 | plain space",
                "v\u00A01 2 3 | plain space",
                "surf 0 1 0 1 1 2 3 | free-form",
                "call part.obj | one file"
            })
    void aBadLineIsRefusedByItsNumber(String line, String cause) {
        assertThatThrownBy(() -> cook(CORNERS + line + "\nf 1 2 3\n"))
                .isInstanceOf(MapException.class)
                .hasMessageStartingWith("line 4: ")
                .hasMessageContaining(cause);
    }

    @Test
    void filesThatAreNoMeshAreRefused() {
        assertThatThrownBy(() -> cook(CORNERS)).hasMessageContaining("no faces");
        assertThatThrownBy(() -> cook((CORNERS + "f 1 2 3").getBytes(UTF_16))).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> cook("x".repeat(2 << 20))).hasMessageContaining("limit of 1 MiB");
        assertThatThrownBy(() -> cook(CORNERS + "f" + " 1 2 3".repeat(4000))).hasMessageContaining("10000 corners");
    }

    @Integration
    @ParameterizedTest
    @CsvSource({"dungeon, 10133", "nav_test, 1612", "undulating, 5202"})
    void corpusLevelsHaveTheirListedTriangleCounts(String name, int triangles) throws MapException {
        Cooked cooked = Cooker.cook(Corpus.require("meshes/recast/" + name + ".obj"), CookOptions.NONE);
        assertThat(cooked.map().collision().triangleCount()).isEqualTo(triangles);
    }

    private Cooked cook(String text) throws Exception {
        return cook(text.getBytes(UTF_8));
    }

    private Cooked cook(byte[] file) throws Exception {
        return Cooker.cook(Files.write(folder.resolve("level.obj"), file), CookOptions.NONE);
    }
}
